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

/** Rounding takes up to one unit of the last decimal, which at this many units is half of a level's worth. */
const MOST_UNITS_SPOILT_BY_ROUNDING = 2;

export function checkAgreement(config: Config, fields: Fields<string>, { recipes, advise }: LevelNews): void {
  const { scoring, levels, partial, decimals, late, opensAt, closesAt } = config;
  const field = fields.optional("scoring");
  const rounding =
    scoring === "solved" ? (partial > 0 && fields.optional("partial")) || (late && fields.optional("late")) : field;
  for (const [id, { points, par, practice }] of levels) {
    if (practice) continue;
    if (recipes?.has(id)) {
      if (scoring === "relative")
        field?.error(
          "relative-recipe",
          `Relative scoring compares wins on one level, but ${quote(id)} is a recipe. Use efficiency.`,
        );
      if (par !== undefined)
        field?.warn("ignored-par", `The par of ${quote(id)} is ignored, since each entrant's level has its own.`);
    } else if (scoring === "efficiency" && par === undefined) {
      const remedy = advise?.(id) ?? 'Run "movejudge check --write" to fill it in.';
      field?.error("missing-par", `Efficiency scoring needs a par for the level ${quote(id)}. ${remedy}`);
    }
    if (rounding && points > 0 && points * 10 ** decimals <= MOST_UNITS_SPOILT_BY_ROUNDING) {
      const earned = `an attempt that is just short of full points earns ${(Math.ceil(points * 10 ** decimals) - 1) / 10 ** decimals} of ${points}`;
      rounding.warn(
        "coarse-points",
        `Points are rounded down, so on ${quote(id)} ${earned}. Raise "decimals", or the level's points.`,
      );
    }
  }
  if (opensAt !== undefined && closesAt !== undefined && closesAt < opensAt) {
    fields.optional("closesAt")?.error("out-of-range", "closesAt is before opensAt. Correct one of them.");
  }
}
