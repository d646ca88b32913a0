/**
 * A parsed JSON text as two numbers per value or field name, in file order. A tree of objects would need over ten
 * times the memory, which the largest moves file does not leave room for.
 */
export class JsonTape {
  #slots = new Int32Array(128);
  length = 0;

  /** Records a value that starts at this text offset, and returns its index. */
  add(start: number, end = 0): number {
    if (this.length * 2 === this.#slots.length) {
      const larger = new Int32Array(this.#slots.length * 2);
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
