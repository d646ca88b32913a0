// The other end of `BackgroundWriter`. It answers each batch with nothing, or with why it failed.
import { parentPort } from "node:worker_threads";
import { explain } from "../failure.js";
import { fileWriter } from "./write-files.js";

const write = fileWriter();

parentPort?.on("message", (batch: [location: string, text: string][]) => {
  try {
    for (const [location, text] of batch) write(location, text);
    parentPort?.postMessage(undefined);
  } catch (error) {
    parentPort?.postMessage(explain(error));
  }
});
