import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { MIB } from "../../lib/text/limits.js";
import { Failure } from "../failure.js";
import { inPackage } from "../files/package-files.js";
import { type Batch, writeBatch } from "../files/write-files.js";

const BATCH_FILES = 400;
const BATCH_CHARACTERS = MIB;
const MAX_BATCHES_AHEAD = 16;
/** The thread keeps nothing, so more room would only hold more garbage. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/**
 * Creating files takes as long as grading them, so a second thread does it. For less than one batch, none is started.
 * Piscina took a tenth of the CPU time of grading 10,000 files, mostly to load itself in both threads.
 */
export class BackgroundWriter {
  readonly #batch: Batch = [];
  #characters = 0;
  #unanswered = 0;
  #thread?: { worker: Worker; answers: AsyncIterator<unknown[]> };

  /** Resolves once all that `work` added is written. On a failure, no file is cut off in the middle. */
  static async during<Value>(work: (writer: BackgroundWriter) => Promise<Value>): Promise<Value> {
    const writer = new BackgroundWriter();
    try {
      const value = await work(writer);
      await (writer.#thread ? writer.#send(0) : writeBatch(writer.#batch));
      return value;
    } finally {
      while (writer.#unanswered > 0) await writer.#nextAnswer().catch(() => undefined);
      await writer.#thread?.worker.terminate();
    }
  }

  add(location: string, text: string): void {
    this.#batch.push(location, text);
    this.#characters += text.length;
  }

  /** Hands over a full batch, and waits if the thread has fallen behind. */
  keepUp(): Promise<void> | undefined {
    if (this.#batch.length < 2 * BATCH_FILES && this.#characters < BATCH_CHARACTERS) return undefined;
    return this.#send(this.#characters > 4 * BATCH_CHARACTERS ? 1 : MAX_BATCHES_AHEAD);
  }

  async #send(batchesAhead: number): Promise<void> {
    const worker = this.#thread?.worker ?? new Worker(inPackage("dist", "writer.cjs"), { resourceLimits });
    this.#thread ??= { worker, answers: on(worker, "message") };
    worker.postMessage(this.#batch.splice(0));
    this.#characters = 0;
    this.#unanswered++;
    while (this.#unanswered > batchesAhead) await this.#nextAnswer();
  }

  async #nextAnswer(): Promise<void> {
    this.#unanswered--;
    const [failure] = (await this.#thread?.answers.next())?.value ?? [];
    if (failure) throw new Failure(failure);
  }
}
