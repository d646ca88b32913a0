// Reading the rows of the standings. The pages use this file too, so it imports only types.
import type { EntrantRules } from "../config/readers.js";
import type { Mark } from "./mark.js";
import type { Row, Standings } from "./standings.js";

/** A row's mark on a level. Inherited properties are ignored, since a level may be named "constructor". */
export const markIn = (row: { levels: Record<string, Mark> }, level: string): Mark | undefined =>
  Object.hasOwn(row.levels, level) ? row.levels[level] : undefined;

/** The rows of all entrants. Unranked ones come last, with the rank 0. */
export const everyRow = ({
  rows,
  unranked = [],
}: Pick<Standings, "rows" | "unranked">): (Row & Pick<EntrantRules, "status" | "note">)[] => [
  ...rows,
  ...unranked.map((row) => ({ rank: 0, ...row })),
];

/** Why a row's grade is withheld, and what to do about it. */
export const withheldText = ({ withheld }: Row): string | undefined =>
  withheld?.map(({ why, remedy }) => `${why} ${remedy}`).join(" ");
