import type { EventSink, RunState } from "../../engine/game.js";
import { Vocabulary } from "../../engine/moves/vocabulary.js";
import { tileText } from "../../engine/picture.js";
import type { GameEvent, Verdict } from "../../engine/run.js";
import { type Board, HEADINGS, STEP_X, STEP_Y, STEP_Y_UP } from "./board.js";

/** The move codes. Each is also the number of quarter turns that its move makes, which `step` relies on. */
export const MOVE = 0;
export const TURN = 1;
export const MOVE_NAMES = ["Move", "Turn"];
export const VOCABULARY = new Vocabulary([
  ["move", "m", "forward", "go"],
  ["turn", "t", "r", "rotate", "right"],
]);

export const writeMoves = (moves: readonly number[]): string =>
  `${JSON.stringify([moves.map((move) => MOVE_NAMES[move])])}\n`;

const MESSAGES = {
  success: "Success",
  "mine-hit": "Mine hit",
  "fell-off-edge": "Fell off the edge",
  "still-in-danger": "Still in danger",
};
type Outcome = keyof typeof MESSAGES;

const ARRIVALS: Record<Outcome, string> = {
  success: "and reaches the exit",
  "mine-hit": "and hits a mine",
  "fell-off-edge": "and falls off the board",
  "still-in-danger": "safely",
};

export interface Turtle extends RunState {
  x: number;
  y: number;
  heading: number;
  outcome: Outcome;
}

export const headingOf = (turtle: Turtle): string => HEADINGS[turtle.heading] as string;

export function start({ start: { x, y }, heading }: Board): Turtle {
  return { steps: 0, over: false, work: 0, x, y, heading, outcome: "still-in-danger" };
}

function end(turtle: Turtle, outcome: Outcome): void {
  turtle.outcome = outcome;
  turtle.over = true;
}

function eventOf(turtle: Turtle, move: number): GameEvent {
  if (move === TURN) return { type: "turn", text: `The turtle turns to face ${headingOf(turtle)}.` };
  return {
    type: "move",
    text: `The turtle walks ${headingOf(turtle)} to ${tileText(turtle)} ${ARRIVALS[turtle.outcome]}.`,
  };
}

/** Plays one move. A turn is computed as a step of length 0, which avoids a branch that would often be mispredicted. */
export function step(board: Board, turtle: Turtle, move: number, emit?: EventSink): undefined {
  const tiles = move ^ 1;
  const heading = (turtle.heading + move) & 3;
  const x = turtle.x + Math.imul(STEP_X[heading] as number, tiles);
  const y = turtle.y + Math.imul((board.yUp ? STEP_Y_UP : STEP_Y)[heading] as number, tiles);
  turtle.steps++;
  turtle.work += board.mines.lookUpWork;
  turtle.heading = heading;
  turtle.x = x;
  turtle.y = y;
  if (x < 0 || y < 0 || x >= board.cols || y >= board.rows) end(turtle, "fell-off-edge");
  else if (board.mines.has(x, y)) end(turtle, "mine-hit");
  else if (x === board.exit.x && y === board.exit.y) end(turtle, "success");
  emit?.(eventOf(turtle, move));
}

export function verdict(turtle: Turtle): Verdict {
  const { outcome, x, y } = turtle;
  return {
    outcome,
    won: outcome === "success",
    message: MESSAGES[outcome],
    state: { x, y, direction: headingOf(turtle) },
  };
}
