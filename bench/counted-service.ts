import pMap from "p-map";
import type { LocalFile } from "../cli/files/local-files.js";
import { GAMES } from "../lib/games/index.js";
import { plan } from "../lib/service/pipeline/plan.js";
import { score } from "../lib/service/pipeline/score.js";
import { publishStandings } from "../lib/service/standings/publish.js";
import { inboxOf } from "../lib/service/store/keys.js";
import type { Hint, Job } from "../lib/service/store/messages.js";
import { CountingQueue, countingStore, type S3Request } from "./counting.js";

export const BUCKET = "bench";
/** The stack's batch sizes and default concurrency. */
export const WORKERS = 10;
const [EVENTS_PER_PLAN, HINTS_PER_STANDINGS] = [100, 10];

/** The real workers on MinIO, each with its own client and warm cache, fed as Lambda's pollers would feed them. */
export class CountedService {
  readonly requests: S3Request[] = [];
  readonly events = new CountingQueue<string>();
  readonly jobs = new CountingQueue<Job>();
  readonly hints = new CountingQueue<Hint>();
  readonly invocations = { plan: 0, score: 0, standings: 0 };
  readonly #platforms;
  /** The organiser's own requests are not the service's. */
  readonly owner;

  constructor(
    clientSettings: object,
    readonly challenge: string,
  ) {
    this.owner = countingStore(BUCKET, clientSettings, []);
    const platform = () => ({
      store: countingStore(BUCKET, clientSettings, this.requests),
      games: GAMES,
      jobs: this.jobs,
      hints: this.hints,
    });
    this.#platforms = { plan: platform(), standings: platform(), score: Array.from({ length: WORKERS }, platform) };
  }

  /** Uploads files, and works until the queues are empty. */
  async take(files: LocalFile[], read: (file: LocalFile) => Uint8Array): Promise<void> {
    const upload = async (file: LocalFile) => {
      const key = inboxOf(this.challenge) + file.path;
      await this.owner.put(key, read(file));
      await this.events.send([key]);
    };
    await pMap(files, upload, { concurrency: 8 });
    await this.#drain();
  }

  /** Standings take every batch of hints as it comes, which is their costliest pace. */
  async #drain(): Promise<void> {
    const { events, jobs, hints, invocations } = this;
    while (events.waiting.length + jobs.waiting.length + hints.waiting.length > 0) {
      while (events.waiting.length > 0 && jobs.waiting.length < WORKERS) {
        await plan(events.take(EVENTS_PER_PLAN), this.#platforms.plan);
        invocations.plan++;
      }
      await pMap(this.#platforms.score, async (platform) => {
        for (const job of jobs.take(1))
          await score(job, { redelivered: false, timeLeftMs: () => Infinity }, platform).then(
            () => invocations.score++,
          );
      });
      while (hints.take(HINTS_PER_STANDINGS).length > 0)
        await publishStandings(this.challenge, this.#platforms.standings).then(() => invocations.standings++);
    }
  }

  count(pattern: RegExp): number {
    return this.requests.filter(({ command, key }) => pattern.test(`${command} ${key}`)).length;
  }

  /** What has been counted, after which counting starts again. */
  takeTally(): string {
    const s3 = ["Put", "Get", "Head", "List"].map(
      (verb) => `${this.count(new RegExp(`^${verb}`))} ${verb.toUpperCase()}`,
    );
    const sqs = this.events.requests + this.jobs.requests + this.hints.requests;
    const invocations = Object.entries(this.invocations).map(([name, count]) => `${count} ${name}`);
    this.requests.length = 0;
    for (const queue of [this.events, this.jobs, this.hints]) queue.requests = 0;
    Object.assign(this.invocations, { plan: 0, score: 0, standings: 0 });
    return `${s3.join(", ")}; ${sqs} SQS; invocations: ${invocations.join(", ")}`;
  }
}
