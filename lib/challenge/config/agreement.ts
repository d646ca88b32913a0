// Whether the fields of `challenge.json` agree with one another, and with the levels.
import type { Fields } from "../../formats/json/fields.js";
import { quote } from "../../text/wording.js";
import type { Config } from "./config.js";

/** What to do about a level that lacks its par. */
export type ParAdvice = (level: string) => string | undefined;

/** What the levels' own files add to `challenge.json`. */
export interface LevelNews {
  /** The levels that bring their own pars. */
  recipes?: ReadonlySet<string>;
  advise?: ParAdvice;
}

/** Rounding takes up to a whole point, which at this worth is half of it. */
const MOST_POINTS_SPOILT_BY_ROUNDING = 2;

export function checkAgreement(
  { scoring, levels, opensAt, closesAt }: Config,
  fields: Fields<string>,
  { recipes, advise }: LevelNews,
): void {
  const field = fields.optional("scoring");
  for (const [id, { points, par, practice }] of scoring === "efficiency" ? levels : []) {
    if (recipes?.has(id) && par !== undefined)
      field?.warn("ignored-par", `The par of ${quote(id)} is ignored, since each entrant's level has its own.`);
    if (practice) continue;
    if (par === undefined && !recipes?.has(id)) {
      const remedy = advise?.(id) ?? 'Run "movejudge check --write" to fill it in.';
      field?.error("missing-par", `Efficiency scoring needs a par for the level ${quote(id)}. ${remedy}`);
    } else if (points > 0 && points <= MOST_POINTS_SPOILT_BY_ROUNDING) {
      const steps = par === undefined ? "one step over par" : `in ${par + 1} steps, one over par,`;
      const earned = `a win ${steps} earns ${Math.floor((points * (par ?? 99)) / ((par ?? 99) + 1))} of ${points}`;
      field?.warn(
        "coarse-points",
        `Points are rounded down, so on ${quote(id)} ${earned}. Give the level more points.`,
      );
    }
  }
  if (opensAt !== undefined && closesAt !== undefined && closesAt < opensAt) {
    fields.optional("closesAt")?.error("out-of-range", "closesAt is before opensAt. Correct one of them.");
  }
}
