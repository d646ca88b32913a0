import type { Random } from "../random.js";

export const MIN_DIFFICULTY = 1;
export const MAX_DIFFICULTY = 10;
export const DEFAULT_DIFFICULTY = 3;

export interface GeneratedLevel {
  /** The text of a settings file. */
  settings: string;
  /** The text of a moves file that wins. */
  solution: string;
  /** The steps or the score of a best win, or null where that is not proved. */
  par: number | null;
}

/**
 * Generates a level. Stored grades depend on its exact bytes, so a generator must not rely on anything that a later
 * release could improve, such as whether the solver finishes. With `isEven`, the pars of one difficulty must lie within
 * 10% of their median.
 */
export type LevelGenerator = (random: Random, difficulty: number, isEven: boolean) => GeneratedLevel;
