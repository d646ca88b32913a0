// The other end of `Crew`. It says when it is ready, and then answers each block in turn.
import { parentPort, workerData } from "node:worker_threads";
import { asBuffer, type Block } from "../../lib/bulk/lines.js";
import { openScorer, type Setup } from "./setup.js";

const scorer = openScorer(workerData as Setup);

parentPort?.on("message", ({ bytes, firstLine }: Block) => {
  const answers = scorer.answerAll({ bytes: asBuffer(bytes), firstLine });
  parentPort?.postMessage(answers, [answers.bytes.buffer]);
});
parentPort?.postMessage(undefined);
