import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { MIB } from "../../lib/text/limits.js";
import { Failure } from "../failure.js";
import { inPackage } from "./package-files.js";
import { fileWriter } from "./write-files.js";

const BATCH_FILES = 400;
const BATCH_CHARACTERS = MIB;
const MAX_BATCHES_AHEAD = 16;

/** Creating files takes as long as grading them, so a second thread does it. For less than one batch, none is started. */
export class BackgroundWriter {
  #batch: [location: string, text: string][] = [];
  #characters = 0;
  #unanswered = 0;
  #thread?: { worker: Worker; answers: AsyncIterator<unknown[]> };

  add(location: string, text: string): void {
    this.#batch.push([location, text]);
    this.#characters += text.length;
  }

  /** Hands over a full batch, and waits if the thread has fallen behind. */
  keepUp(): Promise<void> | undefined {
    if (this.#batch.length < BATCH_FILES && this.#characters < BATCH_CHARACTERS) return undefined;
    const isLarge = this.#characters > 4 * BATCH_CHARACTERS;
    this.#send();
    return this.#waitUntil(isLarge ? 1 : MAX_BATCHES_AHEAD);
  }

  async finish(): Promise<void> {
    if (this.#thread) {
      this.#send();
      return this.#waitUntil(0);
    }
    const write = fileWriter();
    for (const [location, text] of this.#batch) write(location, text);
  }

  /** Call it whatever happened. The batches that were handed over are ended, not cut off in the middle of a file. */
  async close(): Promise<void> {
    await this.#waitUntil(0).catch(() => undefined);
    await this.#thread?.worker.terminate();
  }

  #send(): void {
    const worker = this.#thread?.worker ?? new Worker(inPackage("dist", "writer.cjs"));
    this.#thread ??= { worker, answers: on(worker, "message") };
    worker.postMessage(this.#batch);
    this.#unanswered++;
    this.#batch = [];
    this.#characters = 0;
  }

  async #waitUntil(unanswered: number): Promise<void> {
    let firstFailure: unknown;
    for (; this.#unanswered > (firstFailure ? 0 : unanswered); this.#unanswered--) {
      const [failure] = (await this.#thread?.answers.next())?.value ?? [];
      firstFailure ??= failure;
    }
    if (firstFailure) throw new Failure(String(firstFailure));
  }
}
