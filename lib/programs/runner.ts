import type { Judge } from "../engine/judge.js";
import { programInput } from "./input.js";
import type { Execution, Limits, Program } from "./program.js";

/** One program on one level. It holds all that a runner is told, so never a recipe or its seed. */
export interface DrawRequest {
  program: Program;
  limits: Limits;
  /** The id of the level's game. */
  game: string;
  /** The program's input, or for an episode the level's own file, which the program never gets. */
  settings: Uint8Array;
  /** Whether the program plays an episode. Its `output` is then the moves file of that episode. */
  interactive: boolean;
}

/** Only an episode needs the level's own file, and that is played outside the program. */
export function requestFor(program: Program, judge: Judge, limits: Limits, interactive?: boolean): DrawRequest {
  const { game } = judge.loaded;
  const isEpisode = interactive ?? game?.hasView ?? false;
  const settings = isEpisode ? judge.settings : new TextEncoder().encode(programInput(judge));
  if (!game || !(settings instanceof Uint8Array)) throw new RangeError("A program needs a valid level.");
  return {
    program,
    limits: { fuel: limits.fuel, memory: limits.memory },
    game: game.id,
    settings,
    interactive: isEpisode,
  };
}

/**
 * Runs programs, in a child process or on a Lambda of their own. It only gives what a program wrote; the caller scores
 * that. It rejects when the failure is ours, such as a tripped clock, and that must never become a grade.
 */
export interface ProgramRunner {
  run(request: DrawRequest): Promise<Execution>;
}
