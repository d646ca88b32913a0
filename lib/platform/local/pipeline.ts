import { availableParallelism } from "node:os";
import { groupOf, type Job, mergeTasks, type StandingsTask } from "../../service/store/messages.js";
import { type Dependencies, type Platform, withProgramQueue } from "../../service/store/ports.js";
import { groupBy } from "../../text/collections.js";
import { MemoryQueue, type MemoryQueueOptions } from "./memory-queue.js";
import { type Step, takeStep } from "./steps.js";
import { hasCode } from "./store/paths.js";

/** Playing holds the thread, so more than this would add only memory. */
const PARALLEL_JOBS = 2;

/** Each keeps a core busy, and one core is left for requests and moves files. */
const PARALLEL_PROGRAMS = Math.min(Math.max(availableParallelism() - 1, 1), 8);

/** A rebuild, a sweep and an audit of one challenge. */
const PARALLEL_TASKS = 3;
const AUDIT_MS = 10 * 60_000;
const RETRY_MS = 5_000;

/** A failing disk is no entry's fault, so its entries stay pending until it works again. */
const isOutage = (error: unknown): boolean =>
  error instanceof AggregateError
    ? error.errors.every(isOutage)
    : hasCode(error, "ENOSPC", "EDQUOT", "EIO", "EROFS", "EMFILE");

/** The first folder under inbox/, or the empty name for a loose file. */
const challengeOf = (key: string): string => /^[^/]*\/([^/]*)\//.exec(key)?.[1] ?? "";

/** The whole service in one process: the same steps as on AWS, joined by queues in memory. */
export class LocalPipeline {
  readonly #events: MemoryQueue<string[]>;
  readonly #jobs: MemoryQueue<Job>;
  readonly #programs: MemoryQueue<Job>;
  readonly #deadJobs: MemoryQueue<Job>;
  readonly #tasks: MemoryQueue<StandingsTask>;
  #nextAudit?: { at: number; timer: NodeJS.Timeout };
  #isAuditing = false;

  /**
   * `where` is either the dependencies with which steps run on this thread, or a function that runs them elsewhere.
   * `onError` hears of work that failed on every delivery. A failure that a retry mends is not reported.
   * `areTasksLast` saves the rebuilds between jobs, where only the end result is wanted.
   */
  constructor(
    where: (Dependencies & Pick<Platform, "runner">) | ((step: Step) => Promise<void>),
    onError: (error: unknown) => void,
    { areTasksLast = false } = {},
  ) {
    const onDead = (_message: unknown, error: unknown) => {
      onError(error);
      this.#auditWithin(RETRY_MS);
    };
    const take = typeof where === "function" ? where : (step: Step) => takeStep(step, { ...where, ...this.queues });
    this.#tasks = new MemoryQueue<StandingsTask>({
      handle: (task) => (areTasksLast ? this.#scored().then(() => take({ task })) : take({ task })),
      groupOf,
      merge: mergeTasks,
      concurrency: PARALLEL_TASKS,
      onDead,
    });
    this.#deadJobs = new MemoryQueue<Job>({
      handle: (dead) => take({ dead }),
      onDead,
    });
    const ofJobs: MemoryQueueOptions<Job> = {
      handle: (job, { redelivered }) => take({ job, redelivered }),
      onDead: (job, error) => {
        onDead(job, error);
        return isOutage(error) ? undefined : this.#deadJobs.send([job]);
      },
    };
    this.#jobs = new MemoryQueue<Job>({
      ...ofJobs,
      // Jobs that run elsewhere wait in their pool of threads instead, where challenges take turns.
      concurrency: typeof where === "function" ? Infinity : PARALLEL_JOBS,
    });
    this.#programs = new MemoryQueue<Job>({ ...ofJobs, groupOf, merge: (job) => job, concurrency: PARALLEL_PROGRAMS });
    this.#events = new MemoryQueue<string[]>({
      handle: (keys) => take({ keys }),
      onDead,
    });
  }

  /** Takes the keys of files that were added, changed or deleted. Resolves once they are queued. */
  notify(keys: readonly string[]): Promise<void> {
    // A message for each challenge, so that one which cannot be planned does not take the others with it.
    return this.#events.send([...groupBy(keys, challengeOf).values()]);
  }

  /** Where steps send the work that they lead to. */
  get queues(): Pick<Platform, "jobs" | "tasks"> {
    return { jobs: withProgramQueue(this.#jobs, this.#programs), tasks: this.#tasks };
  }

  /** Queues whatever changed while nobody was watching: now, from time to time, and soon after any work has failed. */
  catchUp(): Promise<void> {
    // Failed entries are tried again only at the start, or one that always fails would be tried without end.
    const retries = !this.#isAuditing;
    this.#isAuditing = true;
    this.#auditWithin(AUDIT_MS);
    return this.#tasks.send([{ kind: "audit-all", retries }]);
  }

  #auditWithin(ms: number): void {
    const at = performance.now() + ms;
    if (!this.#isAuditing || at >= (this.#nextAudit?.at ?? Infinity)) return;
    clearTimeout(this.#nextAudit?.timer);
    const run = () => {
      this.#nextAudit = undefined;
      void this.catchUp();
    };
    this.#nextAudit = { at, timer: setTimeout(run, ms).unref() };
  }

  /** Resolves when everything queued so far, and all that it led to, is done. */
  async idle(): Promise<void> {
    const queues = this.#all;
    while (!queues.every((queue) => queue.isIdle)) await Promise.all(queues.map((queue) => queue.idle()));
  }

  /** Lets running work end and drops the rest, which the next `catchUp` finds again. */
  async stop(): Promise<void> {
    this.#isAuditing = false;
    clearTimeout(this.#nextAudit?.timer);
    await Promise.all(this.#all.map((queue) => queue.stop()));
  }

  async #scored(): Promise<void> {
    await this.#jobs.idle();
    await this.#programs.idle();
  }

  get #all() {
    return [this.#events, this.#jobs, this.#programs, this.#deadJobs, this.#tasks];
  }
}
