import { type Command, childCommand } from "./confine.js";
import { Connection } from "./connection.js";

/** An unused child is ended after this long, to give its memory back. */
const IDLE_MS = 60_000;

/** Lends out up to `size` children, which are started only when they are needed. */
export class Pool {
  #command?: Command;
  readonly #idle = new Map<Connection, NodeJS.Timeout>();
  readonly #waiting: (() => void)[] = [];
  #lent = 0;

  constructor(
    private readonly runtimes: string,
    private readonly size: number,
  ) {}

  async use<Value>(work: (child: Connection) => Promise<Value>): Promise<Value> {
    if (this.#lent < this.size) this.#lent++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    let child: Connection | undefined;
    try {
      child = this.#take();
      return await work(child);
    } finally {
      if (child) this.#putBack(child);
      const next = this.#waiting.shift();
      if (next) next();
      else this.#lent--;
    }
  }

  /** Ends the children that are not at work. */
  close(): void {
    for (const child of this.#idle.keys()) this.#remove(child).close();
  }

  #take(): Connection {
    // The child that was used last comes first, so that light traffic keeps only one alive.
    for (const child of [...this.#idle.keys()].reverse()) if (this.#remove(child).isOpen) return child;
    this.#command ??= childCommand(this.runtimes);
    return new Connection(this.#command);
  }

  #putBack(child: Connection): void {
    if (child.isOpen) this.#idle.set(child, setTimeout(() => this.#remove(child).close(), IDLE_MS).unref());
  }

  #remove(child: Connection): Connection {
    clearTimeout(this.#idle.get(child));
    this.#idle.delete(child);
    return child;
  }
}
