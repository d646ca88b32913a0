import { MessagePort, type Worker } from "node:worker_threads";

/** The functions that one end of a line offers to the other. */
export type Offer<Functions> = { [Name in keyof Functions]: (...args: never[]) => unknown };

type Message = { id: number } & ({ name: string; args: unknown[] } | { value: unknown } | { error: PackedError });

/** A cloned error keeps its stack, but not what callers tell errors apart by. */
export interface PackedError {
  fields: { name: string; message: string; stack?: string; code?: string; path?: string; dest?: string };
  cause?: PackedError;
  errors?: PackedError[];
}

export function packError(thrown: unknown): PackedError {
  const error: NodeJS.ErrnoException & { dest?: string } = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { name, message, stack, code, path, dest, cause } = error;
  return {
    fields: { name, message, stack, code, path, dest },
    cause: cause === undefined ? undefined : packError(cause),
    errors: error instanceof AggregateError ? error.errors.map(packError) : undefined,
  };
}

export function unpackError({ fields, cause, errors }: PackedError): Error {
  const error = errors ? new AggregateError(errors.map(unpackError)) : new Error();
  return Object.assign(error, fields, cause && { cause: unpackError(cause) });
}

/** Lets two threads call each other's functions. Calls start in the order in which they were made. */
export class Line<Theirs extends Offer<Theirs>> {
  readonly #awaited = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  readonly #answering = new Set<Promise<void>>();
  #lastId = 0;

  constructor(
    private readonly port: MessagePort | Worker,
    private readonly ours: object = {},
  ) {
    port.on("message", (message: Message) => this.#receive(message));
  }

  call<Name extends keyof Theirs>(
    name: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const ports = (args as unknown[]).filter((each) => each instanceof MessagePort);
      this.port.postMessage({ id, name, args }, ports);
      this.#awaited.set(id, { resolve, reject });
    });
  }

  /** Resolves when the calls that came in are over. */
  async answered(): Promise<void> {
    await Promise.all(this.#answering);
  }

  /** Fails the calls that went out, once the other end is gone. */
  abandon(error: Error): void {
    for (const { reject } of this.#awaited.values()) reject(error);
    this.#awaited.clear();
  }

  #receive(message: Message): void {
    const { id } = message;
    if ("name" in message) {
      const answer = this.#answer(id, message.name, message.args).finally(() => this.#answering.delete(answer));
      return void this.#answering.add(answer);
    }
    const caller = this.#awaited.get(id);
    this.#awaited.delete(id);
    if ("error" in message) caller?.reject(unpackError(message.error));
    else caller?.resolve(message.value);
  }

  async #answer(id: number, name: string, args: unknown[]): Promise<void> {
    try {
      this.port.postMessage({ id, value: await Reflect.get(this.ours, name).apply(this.ours, args) });
    } catch (error) {
      this.port.postMessage({ id, error: packError(error) });
    }
  }
}
