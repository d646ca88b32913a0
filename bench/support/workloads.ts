import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "../../lib/index.js";

/** The folder that holds `bulk/` and `class/` at a scale. */
export function workloadsAt(scratch: string, scale: number): string {
  const folder = join(scratch, `x${scale}`);
  if (!existsSync(folder)) execFileSync(process.execPath, ["bench/support/make-workloads.cjs", folder, String(scale)]);
  return folder;
}

/** The entries of `class`, with its five levels replaced by turtle recipes of difficulties 3 to 7. */
export function recipeClass(scratch: string): string {
  const folder = join(scratch, "recipes");
  cpSync(join(workloadsAt(scratch, 1), "class"), folder, { recursive: true });
  for (let level = 1; level <= 5; level++) {
    const generate = { game: "turtle", difficulty: level + 2, seed: "the benchmark's secret" };
    writeFileSync(join(folder, "levels", `level${level}.json`), JSON.stringify({ generate }));
  }
  return folder;
}

/** Saves the two files, after checking that every move is played: a run that ended early would measure nothing. */
function saved(scratch: string, name: string, settings: string, moves: string, steps: number): string[] {
  const played = evaluate({ settings, moves }).runs[0]?.steps;
  if (played !== steps) throw new Error(`The ${name} workload plays ${played} steps, not ${steps}.`);
  return Object.entries({ settings, moves }).map(([part, text]) => {
    writeFileSync(join(scratch, `${name}-${part}`), text);
    return join(scratch, `${name}-${part}`);
  });
}

/** The sample maze's winning script, less its last step and with a reload, over and over. */
export function navigatorFiles(scratch: string): string[] {
  const maze = { ...JSON.parse(readFileSync("samples/navigator/game-settings.json", "utf8")), time: 100_000 };
  const lap = [
    ...(readFileSync("samples/navigator/moves.txt", "utf8").match(/^[a-z].*/gm) ?? []).slice(0, -1),
    "reload",
  ];
  const script = Array.from({ length: 200_000 }, (_, index) => lap[index % lap.length]);
  return saved(scratch, "navigator", JSON.stringify(maze), script.join("\n"), script.length);
}

/** The same on every call. */
function randomSteps(length: number): string[] {
  let seed = 7;
  return Array.from({ length }, () => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return ["up", "down", "left", "right"][seed >>> 30] as string;
  });
}

/** The mines fill the top rows, and the walk turns back before them. */
export function minefieldFiles(scratch: string): string[] {
  const Mines = Array.from({ length: 99 * 12 }, (_, index) => ({
    XCoordinate: index % 99,
    YCoordinate: 80 + Math.floor(index / 99),
  }));
  let y = 0;
  const moves = randomSteps(4_000_000).map((drawn) => {
    const step = drawn === "up" && y === 79 ? "down" : drawn;
    y = Math.max(y + Number(step === "up") - Number(step === "down"), 0);
    return step;
  });
  const settings = JSON.stringify({ Size: 99, MineCount: Mines.length, Mines });
  return saved(scratch, "minefield", settings, moves.join("\n"), moves.length);
}

/** A wall keeps five enemies from the player, whom they follow up and down behind it. */
export function dungeonFiles(scratch: string): string[] {
  const entities = [
    { type: "player", x: 2, y: 2 },
    { type: "exit", x: 19, y: 19 },
    ...Array.from({ length: 20 }, (_, y) => ({ type: "wall", x: 10, y })),
    ...Array.from({ length: 5 }, (_, index) => ({ type: "enemy", x: 15, y: 4 * index })),
  ];
  const moves = randomSteps(1_000_000);
  const settings = JSON.stringify({ width: 20, height: 20, entities, "goal-condition": { goal: "exit" } });
  return saved(scratch, "dungeon", settings, moves.join("\n"), moves.length);
}
