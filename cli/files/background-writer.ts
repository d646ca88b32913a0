import type { Piscina } from "piscina";
import { MIB } from "../../lib/text/limits.js";
import { inPackage } from "./package-files.js";
import writeBatch, { type Batch } from "./writer-thread.js";

const BATCH_FILES = 400;
const BATCH_CHARACTERS = MIB;
const MAX_BATCHES_AHEAD = 16;

/** Creating files takes as long as grading them, so a second thread does it. For less than one batch, none is started. */
export class BackgroundWriter {
  #batch: Batch = [];
  #characters = 0;
  #pool?: Piscina<Batch, void>;
  readonly #sent: Promise<void>[] = [];

  add(location: string, text: string): void {
    this.#batch.push([location, text]);
    this.#characters += text.length;
  }

  /** Hands over a full batch, and waits if the thread has fallen behind. */
  keepUp(): Promise<void> | undefined {
    if (this.#batch.length < BATCH_FILES && this.#characters < BATCH_CHARACTERS) return undefined;
    return this.#send(this.#characters > 4 * BATCH_CHARACTERS ? 1 : MAX_BATCHES_AHEAD);
  }

  async finish(): Promise<void> {
    return this.#pool ? this.#send(0) : writeBatch(this.#batch);
  }

  /** Call it whatever happened. The batches that were handed over are ended, not cut off in the middle of a file. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#sent);
    await this.#pool?.destroy();
  }

  async #send(batchesAhead: number): Promise<void> {
    this.#pool ??= new (await import("piscina")).Piscina({
      filename: inPackage("dist", "writer.cjs"),
      minThreads: 1,
      maxThreads: 1,
      // Grading seldom lets the pool run, so the thread is given every batch at once.
      concurrentTasksPerWorker: MAX_BATCHES_AHEAD + 1,
    });
    const written = this.#pool.run(this.#batch.splice(0));
    // A failure is thrown below, when its turn comes.
    written.catch(() => undefined);
    this.#sent.push(written);
    this.#characters = 0;
    while (this.#sent.length > batchesAhead) await this.#sent.shift();
  }
}
