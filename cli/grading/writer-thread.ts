// The other end of `BackgroundWriter`. It answers each batch with nothing, or with why it failed.
import { parentPort } from "node:worker_threads";
import { explain } from "../failure.js";
import { type Batch, writeBatch } from "../files/write-files.js";

parentPort?.on("message", (batch: Batch) => {
  try {
    writeBatch(batch);
    parentPort?.postMessage(undefined);
  } catch (error) {
    parentPort?.postMessage(explain(error));
  }
});
