import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { pMapIterable } from "p-map";
import { type Block, blocksOf } from "../../lib/bulk/lines.js";
import type { Answers, PairScorer } from "../../lib/bulk/scorer.js";
import { inPackage } from "../files/package-files.js";
import { openScorer, type Setup } from "./setup.js";

/** Blocks are cut to take about this long, whether a line takes microseconds or seconds. */
const BLOCK_MS = 10;
const MOST_BLOCK_BYTES = 128 * 1024;
/** Enough to keep a thread busy while this one scores a block of its own. */
const BLOCKS_PER_THREAD = 4;
/** Less work than this is over before a thread has started. */
const SOLO_MS = 20;

interface Task {
  block: Block;
  resolve(answers: Answers): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  isReady: boolean;
  tasks: Task[];
}

/** Scores blocks on this thread, and hands any that would have to wait to a thread on each other core. */
export class Crew {
  readonly #scorer: PairScorer;
  readonly #waiting: Task[] = [];
  #threads?: Thread[];
  #blockBytes = 0;
  #spentMs = 0;
  #isScheduled = false;

  constructor(
    private readonly setup: Setup,
    private readonly cores = availableParallelism(),
  ) {
    this.#scorer = openScorer(setup);
  }

  /** The answers in the input's order, each as soon as it and those before it are known. */
  async *answer(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Answers> {
    const blocks = blocksOf(chunks, () => this.#blockBytes);
    const score = (block: Block) =>
      new Promise<Answers>((resolve, reject) => {
        this.#waiting.push({ block, resolve, reject });
        this.#shareOut();
      });
    try {
      yield* pMapIterable(blocks, score, { concurrency: 2 * BLOCKS_PER_THREAD * this.cores });
    } finally {
      this.#waiting.length = 0;
      for (const { worker } of this.#threads ?? []) void worker.terminate();
    }
  }

  #shareOut(): void {
    const waiting = this.#waiting;
    if (waiting.length > 1 && this.#spentMs > SOLO_MS)
      this.#threads ??= Array.from({ length: this.cores - 1 }, () => this.#start());
    for (let held = 0; held < BLOCKS_PER_THREAD; held++) {
      for (const { worker, isReady, tasks } of this.#threads ?? []) {
        if (!isReady || tasks.length > held || waiting.length < 2) continue;
        const [task] = waiting.splice(1, 1) as [Task];
        const bytes = new Uint8Array(task.block.bytes);
        worker.postMessage({ ...task.block, bytes }, [bytes.buffer]);
        tasks.push(task);
      }
    }
    if (this.#isScheduled || waiting.length === 0) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      const task = waiting.shift();
      if (task) this.#scoreHere(task);
      this.#shareOut();
    });
  }

  #scoreHere({ block, resolve, reject }: Task): void {
    const started = performance.now();
    try {
      resolve(this.#scorer.answerAll(block));
    } catch (error) {
      reject(error);
    }
    const ms = performance.now() - started;
    const { length } = block.bytes;
    this.#spentMs += ms;
    this.#blockBytes = Math.floor(
      Math.min((length * BLOCK_MS) / ms, 2 * Math.max(length, this.#blockBytes), MOST_BLOCK_BYTES),
    );
  }

  #start(): Thread {
    const worker = new Worker(inPackage("dist", "scorer.cjs"), { workerData: this.setup });
    const thread: Thread = { worker, isReady: false, tasks: [] };
    worker.on("message", (answers?: Answers) => {
      if (answers) thread.tasks.shift()?.resolve(answers);
      thread.isReady = true;
      this.#shareOut();
    });
    worker.on("error", (error) => {
      thread.isReady = false;
      for (const { reject } of thread.tasks) reject(error);
    });
    return thread;
  }
}
