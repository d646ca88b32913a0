import type { Generator } from "../../../engine/generate/draft.js";
import { scriptText } from "../../../formats/script.js";
import type { Cell } from "../../mazes/floor.js";
import { placeExit } from "../../mazes/scripts.js";
import { filesOf } from "./files.js";
import { modelOf } from "./model.js";
import { PLANS, type Plan } from "./plans.js";
import { Puzzle } from "./puzzle.js";

export const generate: Generator = (random, difficulty) => {
  const plan = PLANS[difficulty - 1] as Plan;
  for (;;) {
    const puzzle = new Puzzle(random, plan);
    const places = [...puzzle.cells.keys()];
    const exit = placeExit(random, modelOf(puzzle), { par: plan.par, places, leaving: ["open gate"] });
    if (!exit) continue;
    const files = filesOf(random, puzzle, puzzle.cells[exit.place] as Cell);
    return { settings: `${JSON.stringify({ files })}\n`, solution: scriptText(exit.script), par: exit.script.length };
  }
};
