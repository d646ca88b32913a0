import { zeroed } from "./pool.js";
import { type TextFile, WIDE } from "./text-file.js";

/** These two keep a failed look-up short in a file that does not repeat itself. */
const MOST_RIVALS = 16;
const LONGEST_PIECE = 255;

/** Where a piece is first looked for: one of 128 rows of four numbers. */
const rowOf = (head: number): number => (Math.imul(head, 0x9e3779b1) >>> 25) << 2;

/**
 * Recognises pieces of a file that a reader has already made sense of. However moves are written, a long file says the
 * same few things over and over, and comparing four bytes at a time is ten times as quick as reading them again.
 */
export class Repeats {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  /**
   * A row for each piece, as objects would take twice the time: the four bytes at its start, the four before its end,
   * its offset, and a byte each for its length, value, weight and the bits of its end that do not count.
   */
  readonly #table = zeroed(Int32Array, (128 + MOST_RIVALS) * 4);
  /** What the last `follow` came to: the offset after its pieces, and their weight. */
  end = 0;
  weight = 0;

  constructor({ bytes }: TextFile) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** The piece must mean `value` whatever text follows it. False if it was not taken. */
  learn(start: number, end: number, value: number, weight = 1): boolean {
    const table = this.#table;
    const length = end - start;
    if (length > LONGEST_PIECE || end < 4 || end + 4 > this.#bytes.length) return false;
    const head = this.#view.getInt32(start, true);
    let row = rowOf(head);
    for (let rivals = 1; table[row + 3] !== 0; row += 4) if (rivals++ === MOST_RIVALS) return false;
    for (let at = start; at < end; at++) if (this.#bytes[at] === WIDE) return false;
    table[row] = head;
    table[row + 1] = this.#view.getInt32(end - 4, true);
    table[row + 2] = start;
    table[row + 3] = length | (value << 8) | (weight << 16) | ((length > 4 ? 0 : 24) << 24);
    return true;
  }

  /**
   * Passes later pieces that are known and weigh up to `most` in all. Puts their values after the first `count`, and gives
   * the new count. `asIf` takes the place of the first byte.
   */
  follow(from: number, most: number, values: Uint8Array, count: number, asIf?: number): number {
    const view = this.#view;
    const table = this.#table;
    const last = (this.#bytes.length - 4) | 0;
    let at = from | 0;
    let room = most | 0;
    let added = count | 0;
    let head = at > last ? 0 : view.getInt32(at, true) ^ (asIf === undefined ? 0 : asIf ^ view.getUint8(at));
    for (let row = rowOf(head); ; ) {
      const facts = table[row + 3] as number;
      if (facts === 0) break;
      const end = (at + (facts & 0xff)) | 0;
      if (
        table[row] !== head ||
        end > last ||
        (view.getInt32((end - 4) | 0, true) ^ (table[row + 1] as number)) >> (facts >> 24) !== 0 ||
        ((facts & 0xff) > 8 && !hasMiddle(view, at, end, table[row + 2] as number))
      ) {
        row += 4;
        continue;
      }
      if (((facts >> 16) & 0xff) > room) break;
      room = (room - ((facts >> 16) & 0xff)) | 0;
      values[added] = facts >> 8;
      added = (added + 1) | 0;
      at = end;
      head = view.getInt32(at, true);
      row = rowOf(head);
    }
    this.end = at;
    this.weight = most - room;
    return added;
  }
}

function hasMiddle(view: DataView, start: number, end: number, model: number): boolean {
  for (let at = end - 8; at > start; at -= 4)
    if (view.getInt32(at, true) !== view.getInt32(model + at - start, true)) return false;
  return true;
}
