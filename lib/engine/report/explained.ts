import { rewordedVerdict } from "../controls.js";
import type { Game } from "../game.js";
import type { ParsedMoves } from "../judge.js";
import type { Run, WrittenMove } from "../run.js";

export type ExplainedRun = Run & { mistake?: WrittenMove };

/**
 * A run as feedback tells of it: in the game's words for players, and with its first mistake quoted from `reading`.
 * Leave `reading` out where the moves may not be quoted.
 */
export function explained(run: Run, index: number, game: Game | undefined, reading?: ParsedMoves): ExplainedRun {
  const number = run.analysis?.firstMistake;
  return {
    ...run,
    message: rewordedVerdict(game, run.message),
    mistake: number ? reading?.moveAt(index, number) : undefined,
  };
}
