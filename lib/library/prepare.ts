import type { Report } from "../engine/report/report.js";
import { bytesOf, type EvaluateOptions, type FileContent, judgeOf } from "./evaluate.js";

export type PrepareOptions = Pick<EvaluateOptions, "game" | "settings">;

export interface PreparedLevel {
  /** Gives what `evaluate` would for these moves. */
  evaluate(moves: FileContent, options?: Pick<EvaluateOptions, "transcript" | "analyse">): Report;
}

/**
 * Reads a level once, to score many moves files on it. Its analysis is kept too.
 *
 * @example
 * const level = prepare({ settings });
 * const reports = answers.map((moves) => level.evaluate(moves, { analyse: true }));
 */
export function prepare({ game, settings }: PrepareOptions): PreparedLevel {
  const judge = judgeOf(settings, game);
  return { evaluate: (moves, options) => judge.score(bytesOf(moves, "moves"), options) };
}
