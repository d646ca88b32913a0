import { MAX_RUNS } from "../../text/limits.js";
import type { TextFile } from "../../text/text-file.js";
import { grouped } from "../../text/wording.js";
import type { Moves } from "../game.js";

export function codedMoves(list: Uint8Array, runEnds: readonly number[], names: readonly string[]): Moves<number> {
  return { list, runEnds, label: (index) => names[list[index] as number] as string };
}

/** Gathers a grid game's moves, a byte each. */
export class MoveCodes {
  readonly #codes: Uint8Array;
  #runEnds: number[] = [];
  count = 0;

  /** Unless a game has repeat counts, a move takes at least one character of its file. */
  constructor(
    private readonly file: TextFile,
    private readonly names: readonly string[],
    capacity = file.text.length,
  ) {
    this.#codes = new Uint8Array(capacity);
  }

  add(code: number): void {
    this.#codes[this.count++] = code;
  }

  /** False when that is a run too many, which has then been reported. */
  endRun(): boolean {
    if (this.#runEnds.push(this.count) <= MAX_RUNS) return true;
    this.file.problems.error("too-large", `The file holds more than the limit of ${grouped(MAX_RUNS)} runs. Split it.`);
    return false;
  }

  finish(): Moves<number> {
    return codedMoves(this.#codes.subarray(0, this.count), this.#runEnds, this.names);
  }
}

/** A script's one run, whose moves are its commands as written. */
export function scriptedMoves(commands: readonly string[], offsets: readonly number[]): Moves<string> {
  return {
    list: commands,
    runEnds: [commands.length],
    label: (index) => commands[index] as string,
    offset: (index) => offsets[index] as number,
  };
}
