// Reads the moves of a grid game from a value that `quickValueOf` gives, if nothing about them needs explaining.
import { zeroed } from "../../text/pool.js";
import { Words } from "../../text/words.js";
import type { Moves } from "../game.js";
import { codedMoves } from "./codes.js";
import type { Vocabulary } from "./vocabulary.js";

/** This is under every game's limits on moves and runs, which are left to the full readers. */
const MOST_MOVES = 100_000;

function listedMoves(runs: unknown[], vocabulary: Vocabulary, names: readonly string[]): Moves<number> | undefined {
  let count = 0;
  for (const run of runs) count += Array.isArray(run) && run.length > 0 ? run.length : Infinity;
  if (count > MOST_MOVES) return undefined;
  const codes = zeroed(Uint8Array, count);
  const runEnds: number[] = [];
  let at = 0;
  for (const run of runs as unknown[][]) {
    for (const move of run) {
      // A move's exact name is the quickest to find, since `JSON.parse` gives the very same string for it.
      const named = names.indexOf(move as string);
      const code = named >= 0 ? named : typeof move === "string" ? vocabulary.codeOf(move) : undefined;
      if (code === undefined) return undefined;
      codes[at++] = code;
    }
    runEnds.push(at);
  }
  return codedMoves(codes, runEnds, names);
}

function writtenMoves(text: string, vocabulary: Vocabulary, names: readonly string[]): Moves<number> | undefined {
  // Not every game takes a semicolon for a separator.
  if (text.length > MOST_MOVES || text.includes(";")) return undefined;
  const codes = zeroed(Uint8Array, text.length);
  let count = 0;
  let lines = 0;
  for (const words = new Words(text); words.next(); ) {
    if (words.isOnNewLine || count === 0) lines++;
    const written = vocabulary.write(words.word, codes, count);
    if (written === 0) return undefined;
    count += written;
  }
  return lines === 1 || (lines > 1 && lines === count)
    ? codedMoves(codes.subarray(0, count), [count], names)
    : undefined;
}

/** Reads a list of moves, a list of such lists, or one run as text: on one line, or with a line for each move. */
export function quickMoves(
  value: unknown,
  vocabulary: Vocabulary,
  names: readonly string[],
): Moves<number> | undefined {
  if (Array.isArray(value)) return listedMoves(Array.isArray(value[0]) ? value : [value], vocabulary, names);
  return typeof value === "string" ? writtenMoves(value, vocabulary, names) : undefined;
}
