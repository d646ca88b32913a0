import { groupBy } from "../../text/collections.js";
import type { Source } from "./evidence.js";

export type List = Uint8Array | unknown[];

/** The moves that a run played are `list` from `start` up to `end`. */
export interface KeptRun extends Source {
  /** Among the runs of its file. */
  index: number;
  won: boolean;
  list: List;
  start: number;
  end: number;
  /** Equal for equal moves, and seldom for others. */
  checksum: number;
}

export function checksumOf(list: List, start: number, end: number): number {
  let sum = 1;
  for (let index = start; index < end; index++) {
    const move = list[index];
    sum = (Math.imul(sum, 1_000_003) + (typeof move === "number" ? move : String(move).length)) | 0;
  }
  return sum >> 1;
}

export const lengthOf = ({ start, end }: KeptRun): number => end - start;

export function movesOf({ list, start, end }: KeptRun, most = Infinity): List {
  const last = Math.min(end, start + most);
  return list instanceof Uint8Array ? list.subarray(start, last) : list.slice(start, last);
}

/** In lists that have the very same moves. */
export const byMoves = (runs: readonly KeptRun[]): KeptRun[][] =>
  [...groupBy(runs, ({ checksum }) => checksum).values()].flatMap((alike) =>
    alike.length === 1 ? [alike] : [...groupBy(alike, (run) => movesOf(run).join("\n")).values()],
  );
