import type { Moves } from "../../engine/game.js";
import type { Run } from "../../engine/run.js";
import { groupBy } from "../../text/collections.js";
import type { Graded } from "../grade.js";
import { type Source, TRIVIAL_STEPS } from "./evidence.js";

type List = Uint8Array | unknown[];

/** The moves that a run played are `list` from `start` up to `end`. */
export interface KeptRun extends Source {
  won: boolean;
  list: List;
  start: number;
  end: number;
  /** Equal for equal moves, and seldom for others. */
  checksum: number;
}

/** A file of no more moves is copied whole, which costs far less than a copy for each run. */
const SHORT_FILE = 2048;

const copyOf = (list: Moves["list"], start: number, end: number): List =>
  list instanceof Uint8Array ? list.slice(start, end) : Array.prototype.slice.call(list, start, end);

export function checksumOf(list: List, start: number, end: number): number {
  let sum = 1;
  for (let index = start; index < end; index++) {
    const move = list[index];
    sum = (Math.imul(sum, 1_000_003) + (typeof move === "number" ? move : String(move).length)) | 0;
  }
  return sum >> 1;
}

/**
 * A file's runs that are worth comparing, up to `room` moves. Wins go first, so that no heap of losses can bury one.
 * `losses` says whether they keep the moves after their end.
 */
export function keptRuns({ entry, report }: Graded, moves: Moves, room: number, losses: "played" | "whole"): KeptRun[] {
  const { path, sender } = entry;
  const whole = moves.list.length <= SHORT_FILE ? copyOf(moves.list, 0, SHORT_FILE) : undefined;
  const kept: KeptRun[] = [];
  let roomLeft = room;
  for (const won of [true, false]) {
    for (let index = 0; index < report.runs.length; index++) {
      const run = report.runs[index] as Run;
      const first = index === 0 ? 0 : (moves.runEnds[index - 1] as number);
      const count = Math.min(
        won || losses === "played" ? run.steps : roomLeft,
        (moves.runEnds[index] as number) - first,
      );
      if (run.won !== won || count < TRIVIAL_STEPS || count > roomLeft) continue;
      roomLeft -= count;
      const list = whole ?? copyOf(moves.list, first, first + count);
      const start = whole ? first : 0;
      const end = start + count;
      kept.push({ entrant: sender.entrant, path, won, list, start, end, checksum: checksumOf(list, start, end) });
    }
  }
  return kept;
}

export const lengthOf = ({ start, end }: KeptRun): number => end - start;

export function movesOf({ list, start, end }: KeptRun, most = Infinity): List {
  const last = Math.min(end, start + most);
  return list instanceof Uint8Array ? list.subarray(start, last) : list.slice(start, last);
}

/** Every run whose moves another has too, and perhaps a few more. */
export function repeated(runs: readonly KeptRun[]): KeptRun[] {
  const sums = new Int32Array(runs.map(({ checksum }) => checksum)).sort();
  const twice = new Set(sums.filter((sum, index) => sum === sums[index + 1]));
  return runs.filter(({ checksum }) => twice.has(checksum));
}

/** In lists that have the very same moves. */
export const byMoves = (runs: readonly KeptRun[]): KeptRun[][] =>
  [...groupBy(runs, ({ checksum }) => checksum).values()].flatMap((alike) =>
    alike.length === 1 ? [alike] : [...groupBy(alike, (run) => movesOf(run).join("\n")).values()],
  );
