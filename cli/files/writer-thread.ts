import { explain } from "../failure.js";
import { fileWriter } from "./write-files.js";

export type Batch = [location: string, text: string][];

const write = fileWriter();

/** The other end of `BackgroundWriter`. An error loses its code between threads, so it is put into words here. */
export default function writeBatch(batch: Batch): void {
  try {
    for (const [location, text] of batch) write(location, text);
  } catch (error) {
    throw new Error(explain(error));
  }
}
