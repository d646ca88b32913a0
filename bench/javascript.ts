// A search on metered QuickJS beside the same in Node, by the CPU time of this process, as the median of five runs.
import { readFileSync } from "node:fs";
import { loadJavaScript } from "../lib/sandbox/javascript/runtime.js";
import { LimitedStreams } from "../lib/sandbox/streams.js";
import { DEFAULT_FUEL, DEFAULT_MEMORY } from "../lib/text/limits.js";
import { cpuMsOf } from "./support/processes.js";
import { median, type Row, ratioRow } from "./support/rows.js";

const cpuMilliseconds = (work: () => void): number => median(Array.from({ length: 5 }, () => cpuMsOf(work)));

export async function javaScriptRows(): Promise<Row[]> {
  const runtime = await loadJavaScript("dist/runtimes");
  const search = readFileSync("bench/programs/search.js");
  const native = cpuMilliseconds(() => new Function("console", String(search))({ log() {} }));
  const metered = cpuMilliseconds(() => {
    const { ending } = runtime.run(
      { language: "javascript", main: "main.js", files: { "main.js": search } },
      { fuel: DEFAULT_FUEL, memory: DEFAULT_MEMORY },
      new LimitedStreams(new Uint8Array()),
    );
    if (ending !== "exited") throw new Error(`The search ended as ${ending}.`);
  });
  return [ratioRow("a search in JavaScript to the same in Node", metered, native, "ms", { atMost: 30 })];
}
