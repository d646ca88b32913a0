// Many pieces of JSON in one file, each compressed alone, so that one write stores all and a range reads a few.
import { gunzipSync, gzipSync } from "node:zlib";
import { Damaged } from "../store/derived.js";
import type { Store } from "../store/ports.js";

export interface Pack {
  key: string;
  /** Where each piece ends. */
  ends: number[];
}

export class PackWriter {
  readonly ends: number[] = [];
  readonly #pieces: Buffer[] = [];

  /** Gives the piece's number. */
  add(value: unknown): number {
    // A copy, since zlib's own buffer is far larger than what it holds.
    const piece = Buffer.from(gzipSync(JSON.stringify(value), { level: 1 }));
    this.ends.push((this.ends.at(-1) ?? 0) + piece.length);
    return this.#pieces.push(piece) - 1;
  }

  get bytes(): Buffer {
    return Buffer.concat(this.#pieces);
  }
}

/** From piece `first` up to and including `last`. */
export async function readPieces<Piece>(
  store: Store,
  { key, ends }: Pack,
  first: number,
  last = first,
): Promise<Piece[]> {
  const start = ends[first - 1] ?? 0;
  const body = await store.get(key, { start, end: ends[last] ?? 0 });
  try {
    return ends.slice(first, last + 1).map((end, index) => {
      const bytes = body?.bytes.subarray((ends[first + index - 1] ?? 0) - start, end - start);
      return JSON.parse(gunzipSync(bytes ?? "").toString());
    });
  } catch (cause) {
    throw new Damaged(`${key} is missing or damaged.`, { cause });
  }
}
