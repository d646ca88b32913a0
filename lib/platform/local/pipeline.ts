import { planBulk, recordDeadBulkJob, requeueUnfinishedBulk, runBulkJob } from "../../service/bulk/jobs.js";
import { recordDeadJob } from "../../service/pipeline/dead-jobs.js";
import { plan } from "../../service/pipeline/plan.js";
import { score } from "../../service/pipeline/score.js";
import { publishStandings } from "../../service/standings/publish.js";
import { RESCORE_MARKER } from "../../service/store/inbox.js";
import { INBOX, inboxOf, REPORTS } from "../../service/store/keys.js";
import type { AnyJob, Hint } from "../../service/store/messages.js";
import type { Site, Store } from "../../service/store/ports.js";
import { groupBy } from "../../text/collections.js";
import { MemoryQueue } from "./memory-queue.js";

/** Playing holds the thread, so more than this would add only memory. */
const PARALLEL_JOBS = 2;

/** The first folder under inbox/, or the empty name for a loose file. */
const challengeOf = (key: string): string => /^[^/]*\/([^/]*)\//.exec(key)?.[1] ?? "";

/** The whole service in one process: the same steps as on AWS, joined by queues in memory. */
export class LocalPipeline {
  readonly #store: Store;
  readonly #events: MemoryQueue<string[]>;
  readonly #jobs: MemoryQueue<AnyJob>;
  readonly #hints: MemoryQueue<Hint>;
  readonly #queues: Pick<MemoryQueue<unknown>, "isIdle" | "idle" | "stop">[];

  /** `onError` hears of work that failed on every delivery. A failure that a retry mends is not reported. */
  constructor(site: Site, onError: (error: unknown) => void) {
    const onDead = (_message: unknown, error: unknown) => onError(error);
    this.#store = site.store;

    const hints = new MemoryQueue<Hint>({
      handle: ({ challenge }) => publishStandings(challenge, site),
      groupOf: ({ challenge }) => challenge,
      concurrency: PARALLEL_JOBS,
      onDead,
    });
    const deadJobs = new MemoryQueue<AnyJob>({
      handle: (job) =>
        "bulk" in job ? recordDeadBulkJob(job, { ...site, jobs }) : recordDeadJob(job, { ...site, hints }),
      onDead,
    });
    const jobs: MemoryQueue<AnyJob> = new MemoryQueue({
      handle: (job, { redelivered }) => {
        const delivery = { redelivered, timeLeftMs: () => Infinity };
        return "bulk" in job
          ? runBulkJob(job, delivery, { ...site, jobs })
          : score(job, delivery, { ...site, jobs, hints });
      },
      concurrency: PARALLEL_JOBS,
      onDead: (job, error) => {
        onError(error);
        return deadJobs.send([job]);
      },
    });
    this.#events = new MemoryQueue<string[]>({
      handle: (keys) => planBulk(keys, { jobs }).then(() => plan(keys, { ...site, jobs, hints })),
      onDead,
    });
    this.#jobs = jobs;
    this.#hints = hints;
    this.#queues = [this.#events, jobs, deadJobs, hints];
  }

  /** Takes the keys of files that were added, changed or deleted. Resolves once they are queued. */
  notify(keys: readonly string[]): Promise<void> {
    // A message for each challenge, so that one which cannot be planned does not take the others with it.
    return this.#events.send([...groupBy(keys, challengeOf).values()]);
  }

  /** Queues whatever changed while nobody was watching. A challenge that was deleted is found by its reports. */
  async catchUp(): Promise<void> {
    const listings = await Promise.all([INBOX, REPORTS].map((prefix) => this.#store.listChildren(prefix)));
    const challenges = new Set(listings.flatMap(({ folders }) => folders.map(challengeOf)));
    await this.notify([...challenges].map((challenge) => inboxOf(challenge) + RESCORE_MARKER));
    await this.#hints.send([{ challenge: "" }]);
    await requeueUnfinishedBulk({ store: this.#store, jobs: this.#jobs });
  }

  /** Resolves when everything queued so far, and all that it led to, is done. */
  async idle(): Promise<void> {
    const queues = this.#queues;
    while (!queues.every((queue) => queue.isIdle)) await Promise.all(queues.map((queue) => queue.idle()));
  }

  /** Lets running work end and drops the rest, which the next `catchUp` finds again. */
  async stop(): Promise<void> {
    await Promise.all(this.#queues.map((queue) => queue.stop()));
  }
}
