// A file's move codes as text, up to six to a character: the length of each run, a space, and the moves.
import type { Moves } from "../engine/game.js";
import { codedMoves } from "../engine/moves/codes.js";

/** From here to "~" there is no "<", which could end the page's element. */
const FIRST_CHARACTER = 63;
const BITS = 6;

const bitsFor = (names: readonly string[]): number | undefined =>
  [1, 2, 3, 6].find((bits) => names.length <= 2 ** bits);

/** Nothing for moves that are not codes, or that have too many names. */
export function denseMoves({ list, runEnds }: Moves, names: readonly string[] | undefined): string | undefined {
  const bits = names && bitsFor(names);
  if (!bits || !(list instanceof Uint8Array)) return undefined;
  const bytes = Buffer.allocUnsafe(Math.ceil((list.length * bits) / BITS));
  for (let at = 0, index = 0; at < bytes.length; at++) {
    let value = 0;
    for (let shift = 0; shift < BITS && index < list.length; shift += bits) value |= (list[index++] as number) << shift;
    bytes[at] = FIRST_CHARACTER + value;
  }
  return `${runEnds.map((end, run) => (run === 0 ? end : end - (runEnds[run - 1] as number))).join()} ${bytes.toString("latin1")}`;
}

export function movesOfDense(text: string, names: readonly string[]): Moves {
  const bits = bitsFor(names) ?? BITS;
  const space = text.indexOf(" ");
  let count = 0;
  const runEnds = text
    .slice(0, space)
    .split(",")
    .map((length) => {
      count += Number(length);
      return count;
    });
  const list = new Uint8Array(count);
  for (let at = space + 1, index = 0; index < count; at++) {
    const value = text.charCodeAt(at) - FIRST_CHARACTER;
    for (let shift = 0; shift < BITS && index < count; shift += bits)
      list[index++] = (value >> shift) & ((1 << bits) - 1);
  }
  return codedMoves(list, runEnds, names);
}
