import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BASELINE, CLI, clearAway, compare } from "./support/processes.js";
import { memoryRow, type Row, ratioRow } from "./support/rows.js";
import { dungeonFiles, navigatorFiles, recipeClass, workloadsAt } from "./support/workloads.js";

const bulkAt = (scratch: string, scale: number): string[] =>
  ["settings.json", "moves.json"].map((name) => join(workloadsAt(scratch, scale), "bulk", name));

export function measureRun(scratch: string): Row[] {
  const commands = {
    baseline: [BASELINE, "run", ...bulkAt(scratch, 1)],
    bulk: [CLI, "run", ...bulkAt(scratch, 1)],
    bulk4: [CLI, "run", ...bulkAt(scratch, 4)],
    navigator: [CLI, "run", ...navigatorFiles(scratch)],
    dungeon: [CLI, "run", ...dungeonFiles(scratch)],
    nothing: ["-e", "0"],
    small: [CLI, "run", "samples/turtle/game-settings.json", "samples/turtle/moves.json"],
  };
  const [ours, theirs] = [commands.bulk, commands.baseline].map((args) => String(execFileSync(process.execPath, args)));
  if (ours !== theirs) throw new Error("run and the baseline disagree on bulk.");
  const { baseline, bulk, bulk4, navigator, dungeon, nothing, small } = compare(commands, { rounds: 15 });
  return [
    ratioRow("`run` on `bulk`, time to the baseline's", bulk.ms, baseline.ms, "ms", { atMost: 0.5 }),
    ratioRow("the same, memory", bulk.mib, baseline.mib, "MiB", { atMost: 1 }),
    ratioRow("`bulk` × 4, time for a quarter to `bulk`'s", bulk4.ms / 4, bulk.ms, "ms", { atMost: 1.3 }),
    memoryRow("the same, memory", bulk4.mib, 1024),
    ratioRow("`run` on a small sample, time to `node -e 0`", small.ms, nothing.ms, "ms", { atMost: 2.5 }),
    ratioRow("navigator, 200,000 commands, time to the baseline's on `bulk`", navigator.ms, baseline.ms, "ms", {
      atMost: 0.6,
    }),
    ratioRow("dungeon, 1,000,000 moves and 5 enemies, the same", dungeon.ms, baseline.ms, "ms", { atMost: 1 }),
  ];
}

export function measureRecipes(scratch: string): Row {
  const out = join(scratch, "out");
  const commands = {
    fixed: [CLI, "grade", join(workloadsAt(scratch, 1), "class"), "--out", out],
    recipes: [CLI, "grade", recipeClass(scratch), "--out", out],
  };
  const { fixed, recipes } = compare(commands, { rounds: 7, before: () => clearAway(out) });
  const drawnFor = (entrant: string) =>
    JSON.parse(readFileSync(join(out, "entries", entrant, "level1.json.report.json"), "utf8")).inputs.settings;
  if (drawnFor("entrant1") === drawnFor("entrant2")) throw new Error("grade gave two entrants one level.");
  return ratioRow("`grade` on 5 turtle recipes, time to `class`'s", recipes.ms, fixed.ms, "ms", { atMost: 3 });
}

export function measureGrade(scratch: string): Row[] {
  const classAt = (scale: number) => join(workloadsAt(scratch, scale), "class");
  const out = join(scratch, "out");
  const before = () => clearAway(out);
  const commands = { baseline: [BASELINE, "grade", classAt(1), out], grade: [CLI, "grade", classAt(1), "--out", out] };
  const { baseline, grade } = compare(commands, { rounds: 7, before });
  const { tenfold } = compare({ tenfold: [CLI, "grade", classAt(10), "--out", out] }, { rounds: 1, before });
  if (JSON.parse(readFileSync(join(out, "standings.json"), "utf8")).rows.length !== 20_000)
    throw new Error("grade lost entrants.");
  return [
    ratioRow("`grade` on `class`, time to the baseline's", grade.ms, baseline.ms, "ms", { atMost: 1.5 }),
    memoryRow("the same, memory", grade.mib, 300),
    ratioRow("`class` × 10, time for a tenth to `class`'s", tenfold.ms / 10, grade.ms, "ms", { atMost: 1.3 }),
  ];
}
