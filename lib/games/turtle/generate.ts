import type { Generator } from "../../engine/generate/draft.js";
import type { Tile } from "../../engine/picture.js";
import { below, shuffle } from "../../engine/random.js";
import { Maze } from "../mazes/maze.js";
import { fitsPar, type Plan } from "../mazes/plan.js";
import { Routes } from "../mazes/routes.js";
import { HEADINGS } from "./board.js";
import { MOVE_NAMES, TURN, writeMoves } from "./rules.js";

const PLANS: Plan[] = [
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

/** A state is a place times four, plus a heading. */
const routesOf = (maze: Maze, heading: number): Routes =>
  new Routes(maze.start * 4 + heading, maze.placeCount * 4, MOVE_NAMES.length, (state, move) =>
    move === TURN ? (state & ~3) | ((state + 1) & 3) : maze.next(state >> 2, state & 3) * 4 + (state & 3),
  );

const firstArrival = (routes: Routes, place: number): number =>
  HEADINGS.map((_, heading) => place * 4 + heading).reduce((a, b) => (routes.stepsTo(b) < routes.stepsTo(a) ? b : a));

export const generate: Generator = (random, difficulty) => {
  const plan = PLANS[difficulty - 1] as Plan;
  const { size } = plan;
  const isOnEdge = ({ x, y }: Tile) => x === 0 || y === 0 || x === size - 1 || y === size - 1;
  for (;;) {
    const maze = new Maze(random, plan);
    const goals = maze.goals().filter((place) => isOnEdge(maze.tileOf(place)));
    if (goals.length === 0) continue;
    const heading = below(random, HEADINGS.length);
    const routes = routesOf(maze, heading);
    const ends = goals.map((place) => firstArrival(routes, place)).filter((end) => fitsPar(plan, routes.stepsTo(end)));
    const end = shuffle(random, ends).find((state) => maze.misleadsEnough(state >> 2));
    if (end === undefined) continue;
    const settings = {
      board: { rows: size, cols: size },
      startingPosition: { tile: written(maze.tileOf(maze.start)), dir: HEADINGS[heading] },
      exitPosition: { tile: written(maze.tileOf(end >> 2)) },
      mines: maze.mines.map(written),
    };
    const moves = routes.movesTo(end);
    return { settings: `${JSON.stringify(settings)}\n`, solution: writeMoves(moves), par: moves.length };
  }
};
