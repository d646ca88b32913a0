import { availableParallelism } from "node:os";
import { unescape as unescapeUrl } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { MessageChannel } from "node:worker_threads";
import { problemOf } from "../../../api/problems.js";
import type { Route } from "../../../api/route.js";
import { Refusal } from "../../../service/intake/refusal.js";
import { MIB } from "../../../text/limits.js";
import { unpackError } from "../../threads/channel.js";
import { Pool, type PoolLimits, startThread, type Thread } from "../../threads/pool.js";
import type { Received } from "../http-server.js";
import type { WatcherListeners } from "../inbox-watcher.js";
import { LocalPipeline } from "../pipeline.js";
import type { Step } from "../steps.js";
import type { StoreThread } from "./store-thread.js";
import type { MainThread, ServiceWorker, ThreadData, WorkerSetup } from "./worker.js";

const threadsFrom = (least: number): number => Math.min(Math.max(availableParallelism() - 1, least), 8);

/** How much may wait for a thread, for each kind of request. */
const QUEUE_BYTES = { entries: 256 * MIB, reads: 64 * MIB, evaluations: 32 * MIB };
/** The memory that a waiting request and its connection hold, however short its body is. */
const MIN_REQUEST_BYTES = MIB / 64;
const QUEUE_FULL = "The service has too much to do, and did not look at this request. Send it again.";

const GRACE_MS = 10_000;

/** The next start repairs any step that was cut short, so a stop does not wait long for one. */
const withinGrace = (work: Promise<unknown>) => Promise.race([work, sleep(GRACE_MS, undefined, { ref: false })]);

/** The challenge that a request names. It is decoded, so that other spellings of one name get no turns of their own. */
const challengeOf = ({ url }: Received): string => /\/v1\/challenges\/([^/?]*)/.exec(unescapeUrl(url))?.[1] ?? "";

export interface ServiceThreadsOptions extends WorkerSetup, Omit<WatcherListeners, "onChanged"> {
  root: string;
  /** A built file that calls `runServiceThread`. */
  script: string;
}

/** The threads behind `serve`: pools of workers, and the store thread, through which they all reach the folder. */
export class ServiceThreads {
  readonly pipeline: LocalPipeline;
  /** Each kind of work has its own pool, so that none can keep another waiting. */
  readonly #pools = {
    // One entry a thread, so that an entry which is slow, or ends its thread, affects no other.
    entries: this.#poolOf({ threads: threadsFrom(4), tasksPerThread: 1 }),
    reads: this.#poolOf({ threads: threadsFrom(2), tasksPerThread: 8 }),
    evaluations: this.#poolOf({ threads: threadsFrom(2), tasksPerThread: 16 }),
    jobs: this.#poolOf({ threads: 2, tasksPerThread: 1 }),
    // The pipeline's queues limit how many of these run at once.
    programs: this.#poolOf({ threads: Infinity, tasksPerThread: 1 }),
    otherSteps: this.#poolOf({ threads: Infinity, tasksPerThread: 1 }),
  };
  readonly #main: MainThread;
  #storeThread: Thread<StoreThread>;
  #isStopping = false;

  constructor(private readonly options: ServiceThreadsOptions) {
    const { onLink, onError } = options;
    const pipeline = new LocalPipeline((step) => this.#runStep(step), onError);
    this.pipeline = pipeline;
    this.#main = {
      notify: (keys) => pipeline.notify(keys),
      sendJobs: (...args) => pipeline.queues.jobs.send(...args),
      sendTasks: (...args) => pipeline.queues.tasks.send(...args),
      onLink,
      onError: (error) => onError(unpackError(error)),
    };
    this.#storeThread = this.#startStoreThread();
  }

  async start(): Promise<void> {
    // The watcher starts first, so that no change is missed between the two.
    await this.#storeThread.remote.watch();
    await this.pipeline.catchUp();
  }

  async answer(request: Received, route?: Route): Promise<Response> {
    const kind = route?.who === "entrant" ? "entries" : route?.who === "evaluator" ? "evaluations" : "reads";
    const pool = this.#pools[kind];
    const bytes = Math.max(request.body.length, MIN_REQUEST_BYTES);
    if (pool.waitingBytes + bytes > QUEUE_BYTES[kind]) return problemOf(new Refusal("busy", QUEUE_FULL));
    try {
      const { body, ...head } = await pool.run((worker) => worker.answer(request), {
        group: challengeOf(request),
        bytes,
      });
      return new Response(body, head);
    } catch (error) {
      if (!this.#isStopping) this.options.onError(error);
      return problemOf(error);
    }
  }

  /** An entry that was received is still stored, even if its sender can no longer be told. */
  async stop(): Promise<void> {
    const pipelineStopped = this.pipeline.stop();
    this.#pools.jobs.close();
    // A program may run for minutes, and the next start finds it again.
    void this.#pools.programs.terminate();
    await Promise.all([this.#pools.entries.drained(), withinGrace(pipelineStopped)]);
    this.#isStopping = true;
    await withinGrace(Promise.all(Object.values(this.#pools).map((pool) => pool.terminate())));
    await this.#storeThread.terminate();
  }

  #runStep(step: Step): Promise<void> {
    const { jobs, programs, otherSteps } = this.#pools;
    const pool = "job" in step ? (step.job.kind === "program" ? programs : jobs) : otherSteps;
    const group = "job" in step && "challenge" in step.job ? step.job.challenge : "";
    return pool.run((worker) => worker.step(step), { group });
  }

  #startStoreThread(): Thread<StoreThread> {
    const { script, root, onError } = this.options;
    const thread = startThread<StoreThread>(script, { workerData: { root } satisfies ThreadData, local: this.#main });
    void thread.closed.then(() => {
      if (this.#isStopping) return;
      this.#storeThread = this.#startStoreThread();
      return this.start().catch(onError);
    });
    return thread;
  }

  #poolOf(limits: PoolLimits): Pool<ServiceWorker> {
    return new Pool(limits, () => {
      const { script, plugins, assets, runtimes, isEvaluateOpen } = this.options;
      const { port1, port2 } = new MessageChannel();
      const thread = startThread<ServiceWorker>(script, {
        workerData: { plugins, assets, runtimes, isEvaluateOpen, storePort: port2 } satisfies ThreadData,
        transferList: [port2],
        local: this.#main,
        // A dead worker's tasks fail only after its last write, so that a retry never races with the first try.
        cleanup: this.#storeThread.remote.serve(port1).catch(() => undefined),
      });
      // A port that was on its way to a dying store thread may never close, and its worker would wait for ever.
      void this.#storeThread.closed.then(thread.terminate);
      return thread;
    });
  }
}
