import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GAMES } from "../lib/games/index.js";
import { generate } from "../lib/index.js";
import { measureRecipes } from "./commands.js";
import { CLI, compare } from "./support/processes.js";
import { median, type Row } from "./support/rows.js";

const SEEDS = 101;
const TARGETS = [
  { difficulty: 4, atMost: 30 },
  { difficulty: 7, atMost: 300 },
];

function timeLevel(game: string, difficulty: number, seed: string): number {
  const started = performance.now();
  const { par } = generate({ game, difficulty, seed });
  const ms = performance.now() - started;
  if (par === null) throw new Error(`A ${game} level of difficulty ${difficulty} has no par.`);
  return ms;
}

function measureHandouts(scratch: string): Row[] {
  const lab = join(scratch, "lab");
  const roster = join(scratch, "roster.csv");
  const out = join(scratch, "handouts");
  mkdirSync(join(lab, "levels"), { recursive: true });
  for (const { id: game } of GAMES)
    writeFileSync(
      join(lab, "levels", `${game}.json`),
      JSON.stringify({ generate: { game, difficulty: 4, seed: "for the benchmark" } }),
    );
  writeFileSync(roster, ["entrant", ...Array.from({ length: 300 }, (_, index) => `entrant${index}`)].join("\n"));
  const into = (target: string) => [CLI, "handout", lab, "--roster", roster, "--out", target];
  const times = compare({ folder: into(out), zip: into(`${out}.zip`) }, { rounds: 1 });
  const kib = (path: string) => Math.round(statSync(path).size / 1024);
  const sizes = { folder: `a page has ${kib(join(out, "entrant0", "lab.html"))}`, zip: `it has ${kib(`${out}.zip`)}` };
  return (["folder", "zip"] as const).map((kind) => ({
    name: `\`handout\` to 300 entrants, as a ${kind}`,
    measured: `s; ${sizes[kind]} KiB`,
    figure: times[kind].ms / 1000,
    target: { atMost: 30 },
  }));
}

export function measureGenerate(scratch: string): Row[] {
  // First, while this process is small and so quick to start others.
  const recipes = measureRecipes(scratch);
  const handouts = measureHandouts(scratch);
  const levels = GAMES.filter((game) => game.generate).flatMap(({ id }) =>
    TARGETS.map(({ difficulty, atMost }) => {
      const times = Array.from({ length: SEEDS }, (_, index) => timeLevel(id, difficulty, `seed ${index}`));
      return {
        name: `\`generate\` ${id}, difficulty ${difficulty}`,
        measured: `median ms; the slowest took ${Math.ceil(Math.max(...times))}`,
        figure: median(times),
        target: { atMost },
      };
    }),
  );
  return [...levels, recipes, ...handouts];
}
