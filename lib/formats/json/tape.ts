import { zeroed } from "../../text/pool.js";

/** A list item, with the comma before it, that later items may repeat exactly. They are then not parsed again. */
export interface Template {
  index: number;
  /** Where its text starts, which is just after the item before. */
  start: number;
  length: number;
}

/** Marks the end of a series in `repeats`, so no template may have this number. */
export const SERIES_END = 255;

const NO_REPEATS = new Uint8Array(0);

/**
 * A parsed JSON text as two numbers per value or field name, in file order. A tree of objects would need over ten
 * times the memory, which the largest moves file does not leave room for.
 */
export class JsonTape {
  #slots = zeroed(Int32Array, 128);
  length = 0;
  readonly templates: Template[] = [];
  /**
   * For each repeated item, the number of its template. A series of repeated items takes one entry of the tape,
   * which holds `~offset` in the text and the series' first index in this array.
   */
  repeats = NO_REPEATS;

  /** A text without a backslash has no string that needs decoding. */
  constructor(readonly hasEscapes: boolean) {}

  /** Records a value that starts at this text offset, and returns its index. */
  add(start: number, end = 0): number {
    if (this.length * 2 === this.#slots.length) {
      const larger = zeroed(Int32Array, this.#slots.length * 2);
      larger.set(this.#slots);
      this.#slots = larger;
    }
    this.#slots[this.length * 2] = start;
    this.#slots[this.length * 2 + 1] = end;
    return this.length++;
  }

  /** Marks a list or object as holding everything added since. */
  close(index: number): void {
    this.#slots[index * 2 + 1] = this.length;
  }

  start(index: number): number {
    return this.#slots[index * 2] as number;
  }

  /** For a list or object, the index after its last member. For any other value, the text offset after it. */
  end(index: number): number {
    return this.#slots[index * 2 + 1] as number;
  }
}
