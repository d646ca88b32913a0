import type { LevelGenerator } from "../../engine/generate/generated-level.js";
import type { Tile } from "../../engine/picture.js";
import { below, pick, type Random, shuffle } from "../../engine/random.js";
import { Maze } from "../mazes/maze.js";
import { fitsPar, type Preset } from "../mazes/preset.js";
import { Routes } from "../mazes/routes.js";
import { HEADINGS } from "./board.js";
import { MOVE_NAMES, TURN, writeMoves } from "./rules.js";

const PRESETS: Preset[] = [
  { size: 5, mineCount: 4, par: 10, stepsAway: 0 },
  { size: 6, mineCount: 8, par: 15, stepsAway: 0 },
  { size: 7, mineCount: 14, par: 22, stepsAway: 1 },
  { size: 9, mineCount: 25, par: 32, stepsAway: 2 },
  { size: 11, mineCount: 39, par: 44, stepsAway: 3 },
  { size: 13, mineCount: 57, par: 60, stepsAway: 5 },
  { size: 15, mineCount: 78, par: 80, stepsAway: 7 },
  { size: 18, mineCount: 115, par: 105, stepsAway: 10 },
  { size: 21, mineCount: 160, par: 140, stepsAway: 14 },
  { size: 25, mineCount: 230, par: 190, stepsAway: 20 },
];

const written = ({ x, y }: Tile): string => `${x},${y}`;

/** Finds the shortest routes to the goal. A state is a place times four, plus a heading. */
function routesOf(maze: Maze): Routes {
  const ends = HEADINGS.map((_, heading) => maze.goal * 4 + heading);
  return new Routes(ends, maze.placeCount * 4, MOVE_NAMES.length, (state, move) =>
    move === TURN ? (state & ~3) | ((state - 1) & 3) : maze.before(state >> 2, state & 3) * 4 + (state & 3),
  );
}

function tileOnEdge(random: Random, size: number): Tile {
  const along = below(random, size);
  const edge = pick(random, [0, size - 1]);
  return random() < 0.5 ? { x: along, y: edge } : { x: edge, y: along };
}

export const generate: LevelGenerator = (random, difficulty) => {
  const preset = PRESETS[difficulty - 1] as Preset;
  for (;;) {
    const exit = tileOnEdge(random, preset.size);
    const maze = new Maze(random, preset, exit);
    const routes = routesOf(maze);
    const starts = routes.states.filter((state) => fitsPar(preset.par, routes.stepsFrom(state)));
    const start = shuffle(random, starts).find((state) => maze.isHardStart(state >> 2));
    if (start === undefined) continue;
    const settings = {
      board: { rows: preset.size, cols: preset.size },
      startingPosition: { tile: written(maze.tileOf(start >> 2)), dir: HEADINGS[start & 3] },
      exitPosition: { tile: written(exit) },
      mines: maze.mines.map(written),
    };
    const moves = routes.movesFrom(start);
    return { settings: `${JSON.stringify(settings)}\n`, solution: writeMoves(moves), par: moves.length };
  }
};
