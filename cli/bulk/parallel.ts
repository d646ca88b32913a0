import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pMapIterable } from "p-map";
import { type Block, blocksOf } from "../../lib/bulk/lines.js";
import type { BlockOutput } from "../../lib/bulk/scorer.js";
import { Pool, startThread } from "../../lib/platform/threads/pool.js";
import { inPackage } from "../files/package-files.js";
import { openScorer, type Setup } from "./setup.js";
import type { ScorerThread } from "./thread.js";

/** Blocks are cut to take about this long, whether a line takes microseconds or seconds. */
const BLOCK_MS = 10;
const MAX_BLOCK_BYTES = 128 * 1024;
/** Enough to keep a thread busy while the main thread scores a block of its own. */
const BLOCKS_PER_THREAD = 4;
/** No thread is started for less work than this, which would be over before it was ready. */
const SINGLE_THREAD_MS = 20;

/** Scores on the main thread and on one more for each other core. Output comes in the input's order, as it is known. */
export async function* scoreInParallel(setup: Setup, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<BlockOutput> {
  const scorer = openScorer(setup);
  const threads = availableParallelism() - 1;
  const pool = new Pool({ threads, tasksPerThread: BLOCKS_PER_THREAD }, () =>
    startThread<ScorerThread>(inPackage("dist", "scorer.cjs"), { workerData: setup }),
  );
  let hasStarted = false;
  let readyThreads = 0;
  let blockBytes = 0;
  let spentMs = 0;

  function startThreads(): void {
    hasStarted = true;
    // If a thread fails to start, the others do its share.
    for (let count = 0; count < threads; count++)
      pool.run((thread) => thread.ready().then(() => readyThreads++)).catch(() => undefined);
  }

  function score(block: Block): BlockOutput | Promise<BlockOutput> {
    if (!hasStarted && spentMs > SINGLE_THREAD_MS) startThreads();
    if (pool.size < readyThreads * BLOCKS_PER_THREAD) {
      // A view would be sent with the whole of its buffer.
      return pool.run((thread) => thread.score({ ...block, bytes: new Uint8Array(block.bytes) }));
    }
    const started = performance.now();
    const output = scorer.scoreBlock(block);
    const ms = performance.now() - started;
    const { length } = block.bytes;
    spentMs += ms;
    blockBytes = Math.floor(Math.min((length * BLOCK_MS) / ms, 2 * Math.max(length, blockBytes), MAX_BLOCK_BYTES));
    return output;
  }

  async function* oneEachTurn(): AsyncGenerator<Block> {
    for await (const block of blocksOf(chunks, () => blockBytes)) {
      yield block;
      // The threads' output arrives between turns of the event loop, and makes room in the pool.
      await nextTurn();
    }
  }

  try {
    yield* pMapIterable(oneEachTurn(), score, { concurrency: 2 * BLOCKS_PER_THREAD * (threads + 1) });
  } finally {
    void pool.terminate();
  }
}
