import type { LevelGenerator } from "../../engine/generate/generated-level.js";
import { below, shuffle } from "../../engine/random.js";
import { Maze } from "../mazes/maze.js";
import { fitsPar, type Preset } from "../mazes/preset.js";
import { writeMoves } from "./read-moves.js";
import { MOVE_NAMES } from "./rules.js";
import { writeField } from "./write-field.js";

const PRESETS: Preset[] = [
  { size: 5, mineCount: 4, par: 6, stepsAway: 0 },
  { size: 7, mineCount: 11, par: 10, stepsAway: 0 },
  { size: 9, mineCount: 25, par: 16, stepsAway: 2 },
  { size: 11, mineCount: 40, par: 22, stepsAway: 3 },
  { size: 13, mineCount: 56, par: 30, stepsAway: 5 },
  { size: 15, mineCount: 75, par: 38, stepsAway: 7 },
  { size: 17, mineCount: 96, par: 46, stepsAway: 9 },
  { size: 20, mineCount: 133, par: 54, stepsAway: 11 },
  { size: 23, mineCount: 176, par: 63, stepsAway: 13 },
  { size: 27, mineCount: 243, par: 74, stepsAway: 15 },
];

const MOVE_FOR_WAY = ["Down", "Right", "Up", "Left"].map((name) => MOVE_NAMES.indexOf(name));

export const generate: LevelGenerator = (random, difficulty) => {
  const preset = PRESETS[difficulty - 1] as Preset;
  for (;;) {
    const end = { x: below(random, preset.size), y: below(random, preset.size) };
    const maze = new Maze(random, preset, end);
    const { walks } = maze;
    const starts = walks.states.filter((place) => fitsPar(preset.par, walks.stepsFrom(place)));
    const start = shuffle(random, starts).find((place) => maze.isHardStart(place));
    if (start === undefined) continue;
    const settings = writeField({ size: preset.size, minMoves: 1, start: maze.tileOf(start), end }, maze.mines);
    const moves = walks.movesFrom(start).map((way) => MOVE_FOR_WAY[way] as number);
    return { settings, solution: writeMoves(moves, 0), par: moves.length };
  }
};
