import { setImmediate } from "node:timers/promises";
import { MEMORY_MB } from "../../infra/memory.js";
import { GAMES } from "../../lib/games/index.js";
import { AWS_PACING } from "../../lib/platform/aws/settings.js";
import { type Pointer, pointerKeyOf } from "../../lib/service/board/snapshot.js";
import { runJob } from "../../lib/service/pipeline/jobs.js";
import { plan } from "../../lib/service/pipeline/plan.js";
import { runTask } from "../../lib/service/pipeline/tasks.js";
import { decodeDerived } from "../../lib/service/store/derived.js";
import { INBOX, inboxOf } from "../../lib/service/store/keys.js";
import { groupOf, type Job, mergeTasks, type StandingsTask } from "../../lib/service/store/messages.js";
import type { Platform, Queue } from "../../lib/service/store/ports.js";
import { Bucket } from "./bucket.js";
import { type Chain, chainAfter, NEW_CHAIN, stopperOf } from "./chains.js";
import { Clock, Machine } from "./clock.js";
import { type Costs, countingStore, noCosts, REQUEST_MS, type Simulation } from "./counting.js";

export const CHALLENGE = "contest";
export type File = [path: string, content: Uint8Array];

type Lambda = "plan" | "score" | "standings" | "api";
type SentTask = { task: StandingsTask; sentAt: number; chain: Chain };
type Instance = { machine: Machine; platform: Platform; chain: Chain };

/** The stack's batch sizes, and those of SQS and `SqsQueue`. */
const EVENTS_PER_PLAN = 100;
const EVENT_WINDOW_MS = 2000;
const SQS_BATCH = 10;
const BATCHES_AT_ONCE = 8;
const COLD_START_MS = 500;

/** The real workers on a virtual clock, each with its own warm cache, fed as Lambda's pollers would feed them. */
export class CountedService implements Simulation {
  readonly bucket = new Bucket();
  readonly clock = new Clock();
  costs = noCosts();
  /** By kind of work, in milliseconds. */
  readonly longest = new Map<string, number>();
  levelReads = 0;
  instances = 0;
  /** Each invocation that a rule on chains has stopped. Its messages are lost. */
  readonly stopped: string[] = [];
  /** Whether a function has Lambda's detection of loops switched off. */
  allowsLoops = (_lambda: string) => true;
  /** What `score` is told of its time. */
  timeLeftMs = Infinity;
  /** Hears of each new pointer to the board. */
  onBoard?(pointer: Pointer): void;

  readonly #events: string[] = [];
  readonly #jobs: { job: Job; chain: Chain }[] = [];
  readonly #tasks = new Map<string, SentTask[]>();
  readonly #busyGroups = new Set<string>();
  readonly #running = { plan: 0, score: 0, standings: 0, api: 0 };
  readonly #warm: Record<Lambda, Instance[]> = { plan: [], score: [], standings: [], api: [] };
  #window: "closed" | "open" | "over" = "closed";

  constructor(
    readonly concurrency: number,
    private readonly memoryMb: Record<Lambda, number> = MEMORY_MB,
  ) {}

  /** What has been counted, after which counting starts again. */
  takeCosts(): Costs {
    const { costs } = this;
    this.costs = noCosts();
    return costs;
  }

  /** The organiser's own requests are not the service's, and are not counted. */
  async upload(files: Iterable<File>, atOnce: number): Promise<void> {
    let sent = 0;
    for (const [path, content] of files) {
      if (sent++ % atOnce === 0) await this.clock.wait(REQUEST_MS);
      this.bucket.put(inboxOf(CHALLENGE) + path, content);
      this.onChanged(inboxOf(CHALLENGE) + path);
    }
  }

  /** Starts something, and runs the clock until all that it led to is done. */
  async settle<Value>(start: () => Promise<Value>): Promise<Value> {
    const [value] = await Promise.all([start(), this.clock.run()]);
    // A worker that yields to the event loop is not waiting on the clock, which may then stop too early.
    while (Object.values(this.#running).some(Boolean)) await setImmediate().then(() => this.clock.run());
    return value;
  }

  onChanged(key: string): void {
    const pointer = key === pointerKeyOf(CHALLENGE) && decodeDerived<Pointer>(this.bucket.get(key)?.bytes);
    if (pointer) this.onBoard?.(pointer);
    if (!key.startsWith(INBOX)) return;
    this.costs.sqs++;
    this.#events.push(key);
    this.#poll();
  }

  onRead(key: string): void {
    if (key.includes("/levels/")) this.levelReads++;
  }

  async invoke<Value>(
    lambda: Lambda,
    kind: string,
    work: (platform: Platform) => Promise<Value>,
    chain = chainAfter([NEW_CHAIN], lambda),
  ): Promise<Value> {
    const { clock } = this;
    this.#running[lambda]++;
    const warm = this.#warm[lambda].pop();
    const instance = warm ?? this.#newInstance();
    instance.chain = chain;
    const { machine, platform } = instance;
    await clock.wait(warm ? REQUEST_MS : COLD_START_MS, machine);
    const startedAt = clock.now;
    const cpuBefore = machine.cpuMs;
    const value = await work(platform);
    await clock.wait(0);
    const ms = clock.now - startedAt;
    this.longest.set(kind, Math.max(ms, this.longest.get(kind) ?? 0));
    this.costs.invocations++;
    this.costs.cpuMs += machine.cpuMs - cpuBefore;
    this.costs.gbSeconds += (ms / 1000) * (this.memoryMb[lambda] / 1024);
    this.#running[lambda]--;
    this.#warm[lambda].push(instance);
    return value;
  }

  addJobs(jobs: readonly Job[], chain = NEW_CHAIN): void {
    for (const job of jobs) this.#jobs.push({ job, chain });
    this.#poll();
  }

  addTasks(tasks: readonly StandingsTask[], chain = NEW_CHAIN): void {
    for (const task of tasks) {
      const waiting = this.#tasks.get(groupOf(task)) ?? [];
      waiting.push({ task, sentAt: this.clock.now, chain });
      this.#tasks.set(groupOf(task), waiting);
    }
    this.#poll();
  }

  #newInstance(): Instance {
    this.instances++;
    const machine = new Machine();
    const queue = <Message>(kind: "sqs" | "fifo", add: Queue<Message>["send"]): Queue<Message> => ({
      send: async (messages, seconds) => {
        for (let sent = 0; sent < messages.length; sent += SQS_BATCH * BATCHES_AT_ONCE) {
          const some = messages.slice(sent, sent + SQS_BATCH * BATCHES_AT_ONCE);
          this.costs[kind] += Math.ceil(some.length / SQS_BATCH);
          this.costs.bytes += 2 * JSON.stringify(some).length;
          await this.clock.wait(REQUEST_MS, machine);
          void add(some, seconds);
        }
      },
    });
    const jobs = queue<Job>("sqs", async (some, seconds) => {
      const { chain } = instance;
      if (seconds) await this.clock.wait(seconds * 1000);
      this.addJobs(some, chain);
    });
    const tasks = queue<StandingsTask>("fifo", async (some) => this.addTasks(some, instance.chain));
    const pacing = { ...AWS_PACING, now: () => this.clock.now };
    const platform = { store: countingStore(this, machine), games: GAMES, jobs, tasks, pacing };
    const instance: Instance = { machine, platform, chain: NEW_CHAIN };
    return instance;
  }

  async #deliver(lambda: Lambda, kind: string, batch: Chain[], work: (platform: Platform) => Promise<unknown>) {
    const chain = chainAfter(batch, lambda);
    const stopper = stopperOf(chain, lambda, this.allowsLoops(lambda));
    if (stopper) this.stopped.push(`${lambda}, by ${stopper}`);
    else await this.invoke(lambda, kind, work, chain);
  }

  /** Each batch costs a receive and a delete. */
  #take<Message>(waiting: Message[], most: number, kind: "sqs" | "fifo"): Message[] {
    const batch = waiting.splice(0, most);
    this.costs[kind] += 2 * Math.ceil(batch.length / SQS_BATCH);
    return batch;
  }

  #poll(): void {
    const hasRoom = (lambda: Lambda) => this.#running[lambda] < this.concurrency;
    const again = () => this.#poll();
    while (hasRoom("plan") && this.#events.length >= (this.#window === "over" ? 1 : EVENTS_PER_PLAN)) {
      const keys = this.#take(this.#events, EVENTS_PER_PLAN, "sqs");
      if (this.#window === "over") this.#window = "closed";
      void this.invoke("plan", "plan", (platform) => plan(keys, platform)).then(again);
    }
    if (this.#events.length > 0 && this.#window === "closed") {
      this.#window = "open";
      void this.clock.wait(EVENT_WINDOW_MS).then(() => {
        this.#window = this.#events.length > 0 ? "over" : "closed";
        again();
      });
    }
    const delivery = { redelivered: false, timeLeftMs: () => this.timeLeftMs };
    while (hasRoom("score") && this.#jobs.length > 0)
      for (const { job, chain } of this.#take(this.#jobs, 1, "sqs"))
        void this.#deliver("score", "score", [chain], (platform) => runJob(job, delivery, platform)).then(again);
    for (const [group, waiting] of this.#tasks)
      if (hasRoom("standings") && waiting.length > 0 && !this.#busyGroups.has(group))
        void this.#runGroup(group, this.#take(waiting, SQS_BATCH, "fifo")).then(again);
  }

  async #runGroup(group: string, batch: SentTask[]): Promise<void> {
    this.#busyGroups.add(group);
    const task = batch.map((each) => each.task).reduce(mergeTasks);
    const chains = batch.map(({ chain }) => chain);
    await this.#deliver("standings", task.kind, chains, (platform) => runTask(task, platform, batch.at(-1)?.sentAt));
    this.#busyGroups.delete(group);
  }
}
