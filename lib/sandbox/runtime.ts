import type { Ending, Limits, Program } from "../programs/program.js";

/** Thrown through a running module to stop it. A runtime gives its ending, with the fuel used until then. */
export class Halt extends Error {
  constructor(readonly ending: Ending) {
    super(`The program was stopped: ${ending}.`);
  }
}

/** A program's standard streams. Both calls block, and either may throw a `Halt`. */
export interface Streams {
  /** The size that `fstat` gives for standard input. Programs read that many bytes, since judges often give a file. */
  readonly inputSize?: number;
  /** The next bytes of standard input, or none at its end. */
  read(): Uint8Array;
  /** False while more input can come only after the program has answered. An event loop then runs its timers first. */
  isReady?(): boolean;
  write(stream: "output" | "errors", bytes: Uint8Array): void;
}

/** How a run ended. A crash that the program could not report has a `message`, which is added to its errors. */
export interface RunResult {
  ending: Ending;
  fuel: number;
  message?: string;
}

/** One language in metered WebAssembly. It is loaded once in a process, and nothing lasts from one run to the next. */
export interface Runtime {
  run(program: Program, limits: Limits, streams: Streams): RunResult;
}
