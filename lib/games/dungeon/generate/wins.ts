import { pick, type Random } from "../../../engine/random.js";
import { maxParFor } from "../../mazes/preset.js";
import { CLOSED_DOOR, type Dungeon } from "../dungeon.js";
import { GOAL_BITS } from "../goals.js";
import { goalsMet, type State, start } from "../state.js";
import { explore, movesOf, type SearchNode } from "./explore.js";
import type { PartialLevel } from "./furnish.js";

export interface Win {
  exit: number;
  moves: number[];
}

const needsOnlyExit = (dungeon: Dungeon, state: State): boolean =>
  goalsMet(dungeon, state) === (GOAL_BITS.enemies | GOAL_BITS.treasure | GOAL_BITS.boulders);

/** Finds the par for every candidate exit square in one search, and picks a square whose par fits the preset. */
export function shortestWin(random: Random, partial: PartialLevel, dungeon: Dungeon, minPar: number): Win | undefined {
  const maxPar = maxParFor(minPar);
  const allows = (state: State) =>
    partial.puzzles.reduce((steps, { stepsLeft }) => steps + stepsLeft(state), state.steps) <= maxPar;
  const unreached = new Set(partial.exitSquares);
  const ends: SearchNode[] = [];
  for (const node of explore(dungeon, start(dungeon), { allows, isExact: true })) {
    const { state, parent } = node;
    if (!needsOnlyExit(dungeon, state) || !unreached.delete(state.player)) continue;
    // The goal is checked before enemies move, so the last enemy must have died in an earlier tick.
    if (state.steps >= minPar && parent?.state.enemies.length === 0) ends.push(node);
    if (unreached.size === 0) break;
  }
  if (ends.length === 0) return undefined;
  const end = pick(random, ends);
  return { exit: end.state.player, moves: movesOf(end) };
}

/** Finds a win that is far from shortest: the nearest task each time, then the boulder rooms, then the exit. */
export function greedyWin(random: Random, { puzzles, exitSquares }: PartialLevel, dungeon: Dungeon): Win | undefined {
  const moves: number[] = [];
  let now = start(dungeon);
  const puzzleFloor = new Set(puzzles.flatMap(({ floor }) => floor));
  const goUntil = (isThere: (state: State) => boolean, allows = ({ player }: State) => !puzzleFloor.has(player)) => {
    for (const node of explore(dungeon, now, { allows, isExact: false })) {
      if (!isThere(node.state)) continue;
      moves.push(...movesOf(node));
      now = node.state;
      return true;
    }
    return false;
  };
  const doors = [...dungeon.doorIds.keys()];
  const tasksLeft = ({ cells, enemies, treasure }: State) =>
    dungeon.treasure - treasure + enemies.length + doors.filter((door) => (cells[door] as number) & CLOSED_DOOR).length;

  while (tasksLeft(now) > 0) if (!goUntil((state) => tasksLeft(state) < tasksLeft(now))) return undefined;
  for (const { doorway, stepsLeft } of puzzles) {
    if (!goUntil(({ player }) => player === doorway)) return undefined;
    const solvedAt = now.steps + stepsLeft(now);
    goUntil(
      (state) => stepsLeft(state) === 0,
      (state) => state.steps + stepsLeft(state) === solvedAt,
    );
  }
  const exit = pick(random, exitSquares);
  return goUntil(({ player }) => player === exit) && needsOnlyExit(dungeon, now) ? { exit, moves } : undefined;
}
