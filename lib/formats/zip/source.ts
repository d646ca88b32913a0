import { Readable } from "node:stream";
import yauzl from "yauzl";
import { MIB } from "../../text/limits.js";
import { Recent } from "../../text/recent.js";

export type ReadRange = (range: { start: number; end: number }) => Promise<Uint8Array>;

const BLOCK = MIB;

/** The disk or store failed, which must never be taken for a damaged zip. */
export class SourceFailure extends Error {}

/** Serves yauzl's many small reads from a few large ones, since each is a request to the store. */
export class ZipSource extends yauzl.RandomAccessReader {
  readonly #blocks = new Recent<Uint8Array>(4);

  constructor(
    private readonly size: number,
    private readonly readRange: ReadRange,
  ) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#pieces(start, end), { objectMode: false });
  }

  override read(buffer: Buffer, offset: number, length: number, position: number, done: (error: Error | null) => void) {
    this.#fill(buffer.subarray(offset, offset + length), position).then(() => done(null), done);
  }

  async #fill(target: Uint8Array, position: number): Promise<void> {
    let filled = 0;
    for await (const piece of this.#pieces(position, position + target.length)) {
      target.set(piece, filled);
      filled += piece.length;
    }
  }

  async *#pieces(start: number, end: number): AsyncGenerator<Uint8Array> {
    if (start < 0 || end > this.size) throw new Error("the zip ends too early");
    for (let block = start - (start % BLOCK); block < end; block += BLOCK) {
      const bytes = await this.#blocks.get(String(block), () => this.#fetch(block));
      yield bytes.subarray(Math.max(start - block, 0), end - block);
    }
  }

  async #fetch(start: number): Promise<Uint8Array> {
    try {
      return await this.readRange({ start, end: Math.min(start + BLOCK, this.size) });
    } catch (cause) {
      throw new SourceFailure("The zip could not be fetched.", { cause });
    }
  }
}
