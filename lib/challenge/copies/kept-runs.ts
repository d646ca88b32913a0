import type { Moves } from "../../engine/game.js";
import type { Run } from "../../engine/run.js";
import { groupBy } from "../../text/collections.js";
import type { Entry } from "../entries/inventory.js";
import type { Graded } from "../grade.js";
import { type Source, TRIVIAL_STEPS } from "./evidence.js";

type List = Uint8Array | unknown[];

/** A run that is kept for comparison. Its moves are `list` from `start` up to `end`. */
export interface KeptRun extends Source {
  /** The run's index in its file. */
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

/** Groups the runs that have exactly the same moves. */
export const byMoves = (runs: readonly KeptRun[]): KeptRun[][] =>
  [...groupBy(runs, ({ checksum }) => checksum).values()].flatMap((alike) =>
    alike.length === 1 ? [alike] : [...groupBy(alike, (run) => movesOf(run).join("\n")).values()],
  );

const FIRST_SLAB_BYTES = 4096;
const MAX_SLAB_BYTES = 256 * 1024;

/**
 * The table has six numbers for each run: the indexes of its source and list, its start, end and checksum, and its
 * index.
 */
const FIELDS = 6;
const START = 2;
const END = 3;
const CHECKSUM = 4;

/** Stores a level's wins, or its losses. A large class has half a million, so they are packed into typed arrays. */
export class RunStore {
  readonly #sources: Entry[] = [];
  readonly #lists: List[] = [];
  #slab = { bytes: new Uint8Array(0), number: 0, used: 0 };
  #table = new Int32Array(16 * FIELDS);
  #filled = 0;

  constructor(private readonly won: boolean) {}

  add(entry: Entry, run: number, list: Moves["list"], first: number, count: number): void {
    if (this.#sources.at(-1) !== entry) this.#sources.push(entry);
    if (this.#filled === this.#table.length) {
      const larger = new Int32Array(2 * this.#filled);
      larger.set(this.#table);
      this.#table = larger;
    }
    const slab = list instanceof Uint8Array ? this.#slabFor(count) : undefined;
    const number = slab?.number ?? this.#lists.push(Array.prototype.slice.call(list, first, first + count)) - 1;
    const start = slab?.used ?? 0;
    if (slab) {
      for (let index = 0; index < count; index++) slab.bytes[start + index] = list[first + index] as number;
      slab.used += count;
    }
    const table = this.#table;
    table[this.#filled++] = this.#sources.length - 1;
    table[this.#filled++] = number;
    table[this.#filled++] = start;
    table[this.#filled++] = start + count;
    table[this.#filled++] = checksumOf(this.#lists[number] as List, start, start + count);
    table[this.#filled++] = run;
  }

  /** The runs of at least `least` moves. If they total over `mostSteps`, only those that share a checksum are given. */
  runs(least: number, mostSteps = Infinity): KeptRun[] {
    const table = this.#table.subarray(0, this.#filled);
    return Array.from(notableRows(table, least, mostSteps), (row) => {
      const [source = 0, number = 0, start = 0, end = 0, checksum = 0, index = 0] = table.subarray(row, row + FIELDS);
      const { path, sender } = this.#sources[source] as Entry;
      const list = this.#lists[number] as List;
      return { entrant: sender.entrant, path, index, won: this.won, list, start, end, checksum };
    });
  }

  #slabFor(count: number) {
    const { bytes, used } = this.#slab;
    if (used + count > bytes.length) {
      const next = new Uint8Array(Math.max(count, FIRST_SLAB_BYTES, Math.min(2 * bytes.length, MAX_SLAB_BYTES)));
      this.#slab = { bytes: next, number: this.#lists.push(next) - 1, used: 0 };
    }
    return this.#slab;
  }
}

function notableRows(table: Int32Array, least: number, mostSteps: number): Int32Array {
  const rows = new Int32Array(table.length / FIELDS);
  const sums = new Int32Array(table.length / FIELDS);
  let count = 0;
  let steps = 0;
  for (let row = 0; row < table.length; row += FIELDS) {
    const length = (table[row + END] as number) - (table[row + START] as number);
    if (length < least) continue;
    steps += length;
    sums[count] = table[row + CHECKSUM] as number;
    rows[count++] = row;
  }
  if (steps <= mostSteps) return rows.subarray(0, count);
  const sorted = sums.slice(0, count).sort();
  const twice = new Set(sorted.filter((sum, index) => sum === sorted[index + 1]));
  return rows.subarray(0, count).filter((_, index) => twice.has(sums[index] as number));
}

/**
 * Stores a file's runs that are long enough to compare, up to `room` moves. Wins go first, so that many losses cannot
 * crowd one out. `lossMoves` says whether a loss keeps the moves after its end.
 */
export function keepRuns(
  { entry, report: { runs } }: Graded,
  { list, runEnds }: Moves,
  room: number,
  { wins, losses, lossMoves }: { wins: RunStore; losses?: RunStore; lossMoves: "played" | "whole" },
): void {
  let roomLeft = room;
  for (const won of [true, false]) {
    for (let index = 0; index < runs.length; index++) {
      const run = runs[index] as Run;
      if (run.won !== won) continue;
      const first = index === 0 ? 0 : (runEnds[index - 1] as number);
      const count = Math.min(won || lossMoves === "played" ? run.steps : roomLeft, (runEnds[index] as number) - first);
      if (count < TRIVIAL_STEPS || count > roomLeft) continue;
      roomLeft -= count;
      (won ? wins : losses)?.add(entry, index, list, first, count);
    }
  }
}
