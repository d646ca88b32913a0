import type { LevelGenerator } from "../../../engine/generate/generated-level.js";
import { scriptText } from "../../../formats/script.js";
import type { Cell } from "../../mazes/floor.js";
import { placeExit } from "../../mazes/scripts.js";
import { filesOf } from "./files.js";
import { modelOf } from "./model.js";
import { PRESETS, type Preset } from "./presets.js";
import { Puzzle } from "./puzzle.js";

export const generate: LevelGenerator = (random, difficulty) => {
  const preset = PRESETS[difficulty - 1] as Preset;
  for (;;) {
    const puzzle = new Puzzle(random, preset);
    const places = [...puzzle.cells.keys()];
    const exit = placeExit(random, modelOf(puzzle), { par: preset.par, places, leaving: ["open gate"] });
    if (!exit) continue;
    const files = filesOf(random, puzzle, puzzle.cells[exit.place] as Cell);
    return { settings: `${JSON.stringify({ files })}\n`, solution: scriptText(exit.script), par: exit.script.length };
  }
};
