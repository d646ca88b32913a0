import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { BASELINE, CLI } from "./commands.js";
import { compare } from "./support/processes.js";
import { type Row, ratioRow } from "./support/rows.js";

function pairsAt(scratch: string, scale: number): string {
  const folder = join(scratch, `pairs-x${scale}`);
  execFileSync(process.execPath, ["bench/support/make-workloads.cjs", folder, String(scale), "pairs"]);
  return join(folder, "pairs.jsonl");
}

function outcomesOf(args: string[]): string {
  const output = execFileSync(process.execPath, args, { maxBuffer: 2 ** 28, encoding: "utf8", stdio: "pipe" });
  const lines = output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  return lines.map(({ id, model, message, report }) => [id, model, message ?? report.runs[0].message]).join("\n");
}

export function measurePairs(scratch: string): Row[] {
  const pairs = pairsAt(scratch, 1);
  const commands = { baseline: [BASELINE, "score", pairs], score: [CLI, "score", pairs] };
  if (outcomesOf(commands.score) !== outcomesOf(commands.baseline)) throw new Error("score and the baseline disagree.");
  const { baseline, score } = compare(commands, { rounds: 7 });
  const { tenfold } = compare({ tenfold: [CLI, "score", pairsAt(scratch, 10)] }, { rounds: 1 });
  return [
    ratioRow("`score` on `pairs`, time to the baseline's", score.ms, baseline.ms, "ms", { atMost: 1.5 }),
    // Unlike the time, this holds on a busy machine. The target is the one above, on two cores.
    ratioRow("the same, CPU time", score.cpuMs, baseline.cpuMs, "ms", { atMost: 3 }),
    { name: "the same, memory", measured: "peak MiB", figure: score.mib, target: { atMost: 300 } },
    ratioRow("`pairs` × 10, time for a tenth to `pairs`'", tenfold.ms / 10, score.ms, "ms", { atMost: 1.3 }),
    ratioRow("the same, memory to `pairs`'", tenfold.mib, score.mib, "MiB", { atMost: 1.2 }),
  ];
}
