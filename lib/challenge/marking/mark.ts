import type { EntrantRules, Override } from "../config/readers.js";
import type { Row, Standings } from "./standings.js";

/** What an entrant has on one level. With only an override, it has no entry, outcome or steps. */
export interface Mark {
  points: number;
  steps?: number;
  /** Of the entrant's own level, under a recipe. */
  par?: number;
  /** Of the counted run, or why there is none: an invalid status, or `too-many-runs`. */
  outcome?: string;
  entry?: string;
  override?: Override;
  /** How far the counted attempt came, from 0 to 1, where it lost and partial credit is given. */
  progress?: number;
  /** The started days by which the counted attempt was late. */
  daysLate?: number;
  /** How the points came about, a sentence for each stage that bore on them. Format 1 lacks it. */
  why?: string;
}

/** A level may be named like something that every object inherits. */
export const markIn = (row: { levels: Record<string, Mark> }, level: string): Mark | undefined =>
  Object.hasOwn(row.levels, level) ? row.levels[level] : undefined;

/** Ranked and unranked entrants alike, the latter with the rank 0. */
export const everyRow = ({
  rows,
  unranked = [],
}: Pick<Standings, "rows" | "unranked">): (Row & Pick<EntrantRules, "status" | "note">)[] => [
  ...rows,
  ...unranked.map((row) => ({ rank: 0, ...row })),
];
