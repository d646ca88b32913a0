import type { EventSink, RunState } from "../../engine/game.js";
import { Vocabulary } from "../../engine/moves/vocabulary.js";
import { tileText } from "../../engine/picture.js";
import type { Verdict } from "../../engine/run.js";
import { type Field, squareOf } from "./field.js";

export const MOVE_NAMES = ["Up", "Down", "Left", "Right"];
export const VOCABULARY = new Vocabulary([
  ["up", "u"],
  ["down", "d"],
  ["left", "l"],
  ["right", "r"],
]);

const STEP_X = [0, 0, -1, 1];
const STEP_Y = [1, -1, 0, 0];

const MESSAGES = {
  "reached-end": "Reached The End at",
  "mine-hit": "Hit a Mine at",
  "no-moves-remaining": "No Moves Remaining finished at",
};
type Outcome = keyof typeof MESSAGES;

const ARRIVALS: Record<Outcome, string> = {
  "reached-end": "and reaches the end",
  "mine-hit": "and hits a mine",
  "no-moves-remaining": "safely",
};

export interface Walker extends RunState {
  x: number;
  y: number;
  outcome: Outcome;
}

export function start({ start: { x, y } }: Field): Walker {
  return { steps: 0, over: false, work: 0, x, y, outcome: "no-moves-remaining" };
}

export function step(field: Field, walker: Walker, move: number, emit?: EventSink): undefined {
  walker.steps++;
  walker.work++;
  const x = walker.x + (STEP_X[move] as number);
  const y = walker.y + (STEP_Y[move] as number);
  if (x < 0 || y < 0 || x >= field.size || y >= field.size) {
    emit?.({ type: "blocked", text: `The edge is in the way, so the turtle stays at ${tileText(walker)}.` });
    return;
  }
  walker.x = x;
  walker.y = y;
  if (field.mined[squareOf(field.size, walker)]) walker.outcome = "mine-hit";
  else if (x === field.end.x && y === field.end.y) walker.outcome = "reached-end";
  walker.over = walker.outcome !== "no-moves-remaining";
  emit?.({ type: "move", text: `The turtle steps to ${tileText(walker)} ${ARRIVALS[walker.outcome]}.` });
}

export function verdict({ outcome, x, y }: Walker): Verdict {
  return {
    outcome,
    won: outcome === "reached-end",
    message: `${MESSAGES[outcome]} ${tileText({ x, y })}`,
    state: { x, y },
  };
}
