// Python in the sandbox against the machine's own python3, by processor time.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { loadPython } from "../lib/sandbox/python/runtime.js";
import { DEFAULT_FUEL, DEFAULT_MEMORY } from "../lib/text/limits.js";
import { cpuMsOf } from "./support/processes.js";
import { median, type Row, ratioRow } from "./support/rows.js";

const ROUNDS = 5;

export function pythonRows(): Row[] {
  const source = readFileSync("bench/programs/search.py");
  const runtime = loadPython("dist/runtimes");

  function search(): void {
    const { ending } = runtime.run(
      { language: "python", main: "main.py", files: { "main.py": source } },
      { fuel: DEFAULT_FUEL, memory: DEFAULT_MEMORY },
      { read: () => new Uint8Array(), write() {} },
    );
    if (ending !== "exited") throw new Error(`search.py ended as ${ending}.`);
  }

  function native(): number {
    const input = `${source}\nimport time\nprint(time.process_time() * 1000)`;
    return Number(execFileSync("python3", { input, encoding: "utf8" }).trim().split("\n").at(-1));
  }

  const metered = () => cpuMsOf(search);
  const first = metered();
  const later = median(Array.from({ length: ROUNDS }, metered));
  const baseline = median(Array.from({ length: ROUNDS }, native));
  return [
    ratioRow("Python to native CPython: search", later, baseline, "ms", { atMost: 3 }),
    ratioRow("the same as a process's first draw, with compiling", first, baseline, "ms", { atMost: 3 }),
  ];
}
