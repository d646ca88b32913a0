import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { asReply, rewritten, spaced, writeGamePairs } from "./support/pair-files.js";
import { BASELINE, CLI, compare } from "./support/processes.js";
import { memoryRow, type Row, ratioRow } from "./support/rows.js";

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

const GAME_PAIRS = 10_000;
/** The most CPU time for a pair, in microseconds. */
const GAME_TARGETS = { turtle: 120, minefield: 140, dungeon: 230, navigator: 400, adventure: 950 };

function gameRow(scratch: string, game: string, atMost: number): Row {
  const path = join(scratch, `${game}.jsonl`);
  writeGamePairs(path, game, GAME_PAIRS);
  const { score } = compare({ score: [CLI, "score", path] }, { rounds: 3 });
  const figure = (1000 * score.cpuMs) / GAME_PAIRS;
  return { name: `\`score\` on generated ${game} levels`, measured: "µs of CPU a pair", figure, target: { atMost } };
}

export function measurePairs(scratch: string): Row[] {
  const pairs = pairsAt(scratch, 1);
  const spacedPairs = rewritten(pairs, "spaced", spaced);
  const commands = {
    baseline: [BASELINE, "score", pairs],
    score: [CLI, "score", pairs],
    spacedBaseline: [BASELINE, "score", spacedPairs],
    spacedScore: [CLI, "score", spacedPairs],
    replies: [CLI, "score", "--extract", rewritten(pairs, "replies", asReply)],
  };
  const expected = outcomesOf(commands.baseline);
  for (const command of [commands.score, commands.spacedScore, commands.replies])
    if (outcomesOf(command) !== expected) throw new Error(`${command.join(" ")} and the baseline disagree.`);
  const { baseline, score, spacedBaseline, spacedScore, replies } = compare(commands, { rounds: 7 });
  const { tenfold } = compare({ tenfold: [CLI, "score", pairsAt(scratch, 10)] }, { rounds: 1 });
  return [
    ratioRow("`score` on `pairs`, time to the baseline's", score.ms, baseline.ms, "ms", { atMost: 1 }),
    // Unlike the time, this holds on a busy machine.
    ratioRow("the same, CPU time", score.cpuMs, baseline.cpuMs, "ms", { atMost: 1.9 }),
    memoryRow("the same, memory", score.mib, 300),
    ratioRow("`pairs` × 10, time for a tenth to `pairs`'", tenfold.ms / 10, score.ms, "ms", { atMost: 1.3 }),
    ratioRow("the same, memory to `pairs`'", tenfold.mib, score.mib, "MiB", { atMost: 1.2 }),
    ratioRow("spaced by Python, time to the baseline's", spacedScore.ms, spacedBaseline.ms, "ms", { atMost: 1 }),
    ratioRow("2 KB replies with `--extract`, time to `pairs`'", replies.ms, score.ms, "ms", { atMost: 1.5 }),
    ...Object.entries(GAME_TARGETS).map(([game, atMost]) => gameRow(scratch, game, atMost)),
  ];
}
