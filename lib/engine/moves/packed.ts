import type { Level, Moves } from "../game.js";
import type { Run } from "../run.js";
import { codedMoves } from "./codes.js";

/** For each run, the moves that were played: a string with one digit for each move code, or else a list of names. */
export type PackedMoves = (string | string[])[];

/** One run without a move. */
export const NO_MOVES: Moves = { list: [], runEnds: [0], label: () => "" };

const ZERO = 48;

const MAX_ARGUMENTS = 4096;

function digitsOf(codes: Uint8Array, start: number, end: number): string {
  let digits = "";
  for (let index = start; index < end; ) {
    const piece: number[] = [];
    while (index < end && piece.length < MAX_ARGUMENTS) piece.push(ZERO + (codes[index++] as number));
    digits += String.fromCharCode(...piece);
  }
  return digits;
}

/** Packs the moves that a replay needs. One more than `steps` is kept, because it may be what ended the run. */
export function packMoves({ list, runEnds, label }: Moves, runs: readonly Run[]): PackedMoves {
  return runs.map(({ steps }, run) => {
    const start = runEnds[run - 1] ?? 0;
    const end = Math.min(runEnds[run] as number, start + steps + 1);
    return list instanceof Uint8Array
      ? digitsOf(list, start, end)
      : Array.from({ length: end - start }, (_, index) => label(start + index));
  });
}

/** For runs that are joined into one list, the index after each. */
export function runEndsOf(runs: readonly { length: number }[]): number[] {
  const ends: number[] = [];
  for (const { length } of runs) ends.push((ends.at(-1) ?? 0) + length);
  return ends;
}

export function unpackMoves({ moveNames }: Level, packed: PackedMoves): Moves {
  const runEnds = runEndsOf(packed);
  const labels = packed.flat();
  if (moveNames && typeof packed[0] === "string")
    return { ...codedMoves(Uint8Array.from(labels.join(""), Number), runEnds, moveNames), isAbridged: true };
  const codes = moveNames && new Map(moveNames.map((name, code) => [name, code]));
  return {
    list: codes ? labels.map((name) => codes.get(name)) : labels,
    runEnds,
    label: (index) => labels[index] as string,
    isAbridged: true,
  };
}
