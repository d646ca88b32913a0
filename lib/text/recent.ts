/** Remembers the latest results of slow work, up to a total weight. A failure is forgotten, so that it is tried again. */
export class Recent<Value> {
  readonly #kept = new Map<string, { value: Promise<Value>; weight: number }>();
  #weight = 0;

  constructor(private readonly capacity: number) {}

  get(key: string, load: () => Promise<Value>, weight = 1): Promise<Value> {
    const known = this.#kept.get(key);
    const item = known ?? { value: load(), weight };
    if (!known) item.value.catch(() => this.#kept.get(key) === item && this.#forget(key));
    this.#forget(key);
    for (const oldest of this.#kept.keys()) {
      if (this.#weight + item.weight <= this.capacity) break;
      this.#forget(oldest);
    }
    this.#kept.set(key, item);
    this.#weight += item.weight;
    return item.value;
  }

  #forget(key: string): void {
    this.#weight -= this.#kept.get(key)?.weight ?? 0;
    this.#kept.delete(key);
  }
}
