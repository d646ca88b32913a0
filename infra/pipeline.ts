import { Duration } from "aws-cdk-lib";
import { Rule, RuleTargetInput, Schedule } from "aws-cdk-lib/aws-events";
import { SqsQueue } from "aws-cdk-lib/aws-events-targets";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import {
  BULK_IN,
  BULK_LEVELS,
  BULK_NOTES,
  BULK_OUT,
  DERIVED,
  FAILURES,
  INBOX,
  REPORTS,
  SUMMARY_BATCHES,
} from "../lib/service/store/keys.js";
import type { StandingsTask } from "../lib/service/store/messages.js";
import { HOOKS, NOTIFIED, OUTBOX, REMINDERS } from "../lib/service/webhooks/hooks.js";
import type { Setup } from "./options.js";
import { Programs } from "./programs.js";
import { ServiceFunction } from "./service-function.js";
import type { Storage } from "./storage.js";
import { Webhooks } from "./webhooks.js";
import { consume, MIN_CONCURRENCY, WorkQueue } from "./work-queue.js";

const TIMEOUTS = {
  plan: Duration.minutes(15),
  score: Duration.minutes(3),
  standings: Duration.minutes(15),
  deadLetter: Duration.minutes(1),
};

/** Merges the events of one folder's upload. On a quiet queue it can last 20 s, so `api` queues its own entries. */
const EVENT_WINDOW = Duration.seconds(2);

/** inbox/ → events → plan → jobs → score → tasks → standings, with programs and dead jobs on the side. */
export class Pipeline extends Construct {
  readonly events: WorkQueue;
  readonly jobs: WorkQueue;
  readonly tasks: WorkQueue;
  readonly programs: Programs;
  readonly webhooks: Webhooks;

  constructor(scope: Construct, id: string, storage: Storage, options: Setup) {
    super(scope, id);
    const { maxConcurrency } = options;

    this.events = new WorkQueue(this, "Events", { consumerTimeout: TIMEOUTS.plan, batchingWindow: EVENT_WINDOW });
    this.jobs = new WorkQueue(this, "Jobs", {
      consumerTimeout: TIMEOUTS.score,
      deadConsumerTimeout: TIMEOUTS.deadLetter,
    });
    this.tasks = new WorkQueue(this, "Hints", { consumerTimeout: TIMEOUTS.standings, fifo: true });
    const events = this.events.live;
    const jobs = this.jobs.live;
    const tasks = this.tasks.live;
    storage.sendInboxEventsTo(events);

    const plan = new ServiceFunction(this, "Plan", {
      name: "plan",
      timeout: TIMEOUTS.plan,
      access: { read: [INBOX, DERIVED], list: [REPORTS] },
      sendsTo: { jobs, tasks },
      storage,
      options,
    });
    consume(plan, events, { batchSize: 100, maxBatchingWindow: EVENT_WINDOW, maxConcurrency });

    const bulkResults = [BULK_OUT, BULK_NOTES];
    const score = new ServiceFunction(this, "Score", {
      name: "score",
      timeout: TIMEOUTS.score,
      access: {
        read: [INBOX, REPORTS, BULK_IN, BULK_LEVELS, ...bulkResults, HOOKS],
        write: [REPORTS, FAILURES, ...bulkResults, OUTBOX],
        delete: [REPORTS, ...bulkResults],
        writeMatching: [`${DERIVED}*/${SUMMARY_BATCHES}*`],
      },
      sendsTo: { jobs, tasks },
      storage,
      options,
    });
    consume(score, jobs, { batchSize: 1, maxConcurrency });

    this.programs = new Programs(this, "Programs", {
      storage,
      sendsTo: { jobs, tasks },
      deadConsumerTimeout: TIMEOUTS.deadLetter,
      options,
    });
    this.programs.grantSend(score);

    const results = [REPORTS, DERIVED];
    const standings = new ServiceFunction(this, "Standings", {
      name: "standings",
      memorySize: options.standingsMemory,
      timeout: TIMEOUTS.standings,
      access: {
        read: [INBOX, ...results, FAILURES, BULK_IN, BULK_OUT, HOOKS, NOTIFIED, REMINDERS],
        write: [...results, NOTIFIED, REMINDERS, OUTBOX],
        delete: [...results, FAILURES, REMINDERS],
      },
      sendsTo: { jobs, tasks },
      storage,
      options,
    });
    consume(standings, tasks, { batchSize: 10, maxConcurrency });
    const audit = { kind: "audit-all" } satisfies StandingsTask;
    new Rule(this, "Audit", {
      schedule: Schedule.rate(Duration.hours(1)),
      targets: [new SqsQueue(tasks, { message: RuleTargetInput.fromObject(audit), messageGroupId: "audit" })],
    });

    const deadLetter = new ServiceFunction(this, "DeadLetter", {
      name: "dead-letter",
      timeout: TIMEOUTS.deadLetter,
      access: {
        read: [INBOX, BULK_IN],
        list: [BULK_OUT],
        write: [FAILURES],
        writeMatching: [`${BULK_OUT}*/failed-*.json`],
      },
      sendsTo: { jobs, tasks },
      storage,
      options,
    });
    const oneByOne = { batchSize: 1, maxConcurrency: MIN_CONCURRENCY };
    consume(deadLetter, this.jobs.dead, oneByOne);
    consume(deadLetter, this.programs.queue.dead, oneByOne, VARIABLES.deadPrograms);

    this.webhooks = new Webhooks(this, "Webhooks", storage, tasks, options);
    for (const sender of [score, standings]) sender.allowSendingTo(this.webhooks.wakeUps.live, VARIABLES.dispatcher);
  }
}
