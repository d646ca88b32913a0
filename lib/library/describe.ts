import { describeLevel } from "../engine/describe.js";
import { settingsError } from "../engine/load.js";
import { type EvaluateOptions, judgeOf } from "./evaluate.js";

export type DescribeOptions = Pick<EvaluateOptions, "game" | "settings">;

/**
 * Gives a level's task as Markdown: the rules, the goal, the level and how to write an answer. It throws if the settings
 * are invalid.
 *
 * @example
 * const prompt = describe({ settings: readFileSync("settings.json") });
 */
export function describe({ game, settings }: DescribeOptions): string {
  const { loaded } = judgeOf(settings, game);
  if (loaded.game && loaded.level) return describeLevel(loaded.game, loaded.level);
  throw new Error(settingsError(loaded), { cause: loaded.problems });
}
