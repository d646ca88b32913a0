import { existsSync } from "node:fs";
import { FolderStore } from "../../../lib/platform/local/store/folder-store.js";
import { printable } from "../../../lib/text/wording.js";
import { Sample } from "../../doctor/sample.js";
import { apiStages, pipelineStages, type Stage } from "../../doctor/stages.js";
import { EXIT, type ExitStatus, explain, Failure } from "../../failure.js";
import { openStore } from "../../store/open-store.js";
import { checkUrlArgument } from "../../store/url-argument.js";
import { paint, say } from "../../terminal/output.js";

/** Runs a stage and prints its line. Gives whether it passed. */
async function passes({ name, run }: Stage): Promise<boolean> {
  const startedAt = performance.now();
  const line = (verdict: string, remark: unknown) => {
    const seconds = ((performance.now() - startedAt) / 1000).toFixed(1).padStart(6);
    say(`${verdict}  ${name.padEnd(9)} ${seconds} s${typeof remark === "string" ? `  ${printable(remark)}` : ""}`);
  };
  try {
    line(paint("ok    ", "green"), await run());
    return true;
  } catch (error) {
    line(paint("FAILED", "red"), explain(error));
    return false;
  }
}

export async function doctor(options: { store: string; url?: string; wait: number }): Promise<ExitStatus> {
  const { url, wait } = options;
  checkUrlArgument(url);
  const store = await openStore(options.store);
  if (store instanceof FolderStore && !existsSync(store.root))
    throw new Failure(`There is no folder ${options.store}. Name the store of "movejudge serve", or s3://BUCKET.`);
  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interruption.abort());
  const sample = new Sample(store);
  const stages = [
    ...pipelineStages(sample, wait, interruption.signal),
    ...(url === undefined ? [] : apiStages(sample, url, interruption.signal)),
  ];
  say(`Sending the sample ${sample.name}`);
  let works = true;
  for (const stage of stages) works &&= await passes(stage);
  const isClean = await passes({ name: "clean-up", run: () => sample.remove() });
  if (!works || !isClean) return EXIT.failed;
  say(url === undefined ? "The pipeline works. Add --url to try the API too." : "The pipeline and the API work.");
  return EXIT.done;
}
