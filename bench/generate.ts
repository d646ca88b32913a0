import { GAMES } from "../lib/games/index.js";
import { generate } from "../lib/index.js";
import { measureRecipes } from "./commands.js";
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

export function measureGenerate(scratch: string): Row[] {
  // First, while this process is small and so quick to start others.
  const recipes = measureRecipes(scratch);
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
  return [...levels, recipes];
}
