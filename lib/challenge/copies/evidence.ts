// What counts as evidence of copying, whatever the kind of level.
import type { Level, Moves } from "../../engine/game.js";
import { watched } from "../../engine/play.js";
import { PluginError, unlessPluginFails } from "../../engine/plugins/calls.js";
import type { Graded } from "../grade.js";

/** Whose file a run is in. */
export interface Source {
  entrant: string;
  path: string;
}

/** An entrant in a group, with the file that puts them there. */
export interface Suspect extends Source {
  /** The index of the run in that file. */
  run: number;
  why: string;
}

/** Gathers the runs on one level of a challenge, and then finds the entrants whose moves match. */
export interface Comparison {
  add(graded: Graded, moves: Moves): void;
  /** `entrants` is how many sent valid moves. */
  matches(entrants: number): Iterable<Suspect[]>;
}

/** Of one file, so that a huge one costs little time and memory. */
export const MAX_COMPARED_MOVES = 100_000;

/** Anybody may hit on this few. */
export const TRIVIAL_STEPS = 8;

/** However many moves a game has, few of them make sense at any moment. */
const MAX_CHOICES = 4;

/** Random moves of the least length would bring a false match to one class in so many. */
const CLASSES_FOR_A_COINCIDENCE = 16;

/** The fewest steps in common that are evidence. A larger class has more pairs that could match by chance. */
export function leastSteps({ moveNames }: Pick<Level, "moveNames">, entrants: number): number {
  const choices = Math.min(Math.max(moveNames?.length ?? MAX_CHOICES, 2), MAX_CHOICES);
  const pairs = (entrants * (entrants - 1)) / 2;
  return Math.max(Math.ceil(Math.log2(pairs * CLASSES_FOR_A_COINCIDENCE) / Math.log2(choices)), TRIVIAL_STEPS);
}

/** One item for each entrant: their first. */
export const onePerEntrant = <Item extends Source>(items: readonly Item[]): Item[] =>
  [...new Map(items.toReversed().map((item) => [item.entrant, item])).values()].reverse();

/** Whether several entrants share something, and not so many that it is plainly there to be found. */
export function isSharedByFew(items: readonly Source[], entrants: number): boolean {
  const sharing = items.length < 2 ? 0 : onePerEntrant(items).length;
  return sharing >= 2 && sharing <= Math.max(Math.ceil(Math.sqrt(entrants)), entrants / 10);
}

/** Nothing if a plug-in fails, which costs a lead and must not cost a grading. */
export function attempt<Value>(level: Level, work: () => Value): Value | undefined {
  const value = unlessPluginFails(() => watched(level, work));
  return value instanceof PluginError ? undefined : value;
}
