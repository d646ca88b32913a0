import { Duration } from "aws-cdk-lib";
import { EventField, Rule, RuleTargetInput, Schedule } from "aws-cdk-lib/aws-events";
import { SqsQueue } from "aws-cdk-lib/aws-events-targets";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { BULK_OUT, digestOf } from "../lib/service/store/keys.js";
import { groupOf } from "../lib/service/store/messages.js";
import { DELIVERY_STATES, HOOKS, OUTBOX, REMINDERS, SECRETS } from "../lib/service/webhooks/hooks.js";
import { WAKE_UP } from "../lib/service/webhooks/outbox.js";
import { BusSubscription } from "./event-bus.js";
import type { Setup } from "./options.js";
import { ServiceFunction } from "./service-function.js";
import type { Storage } from "./storage.js";
import { consume, MIN_CONCURRENCY, WorkQueue } from "./work-queue.js";

const TIMEOUT = Duration.minutes(2);

/** The function that empties the outbox, and the only one that may read the webhooks' secrets. */
export class Webhooks extends Construct {
  /** The queue that wakes the dispatcher. Its messages share one group, so only one invocation runs at a time. */
  readonly wakeUps: WorkQueue;

  constructor(scope: Construct, id: string, storage: Storage, tasks: Queue, options: Setup) {
    super(scope, id);
    this.wakeUps = new WorkQueue(this, "Calls", { consumerTimeout: TIMEOUT, fifo: true });
    // The construct ids "Calls", "Courier" and "Clock" are part of the logical ids of deployed stacks.
    const dispatcher = new ServiceFunction(this, "Courier", {
      name: "webhooks",
      timeout: TIMEOUT,
      access: {
        read: [HOOKS, SECRETS, REMINDERS, OUTBOX, DELIVERY_STATES, `${BULK_OUT}*/summary.json`],
        write: [DELIVERY_STATES],
        delete: [OUTBOX],
      },
      sendsTo: { tasks },
      storage,
      options,
    });
    dispatcher.lambda.addEnvironment(VARIABLES.allowsPrivate, String(options.allowPrivateWebhooks));
    consume(dispatcher, this.wakeUps.live, { batchSize: 10, maxConcurrency: MIN_CONCURRENCY });
    // The message holds the time, or the queue would drop it as a duplicate of the last one.
    const message = RuleTargetInput.fromObject({ clock: EventField.time });
    new Rule(this, "Clock", {
      schedule: Schedule.rate(Duration.minutes(1)),
      targets: [new SqsQueue(this.wakeUps.live, { message, messageGroupId: digestOf(groupOf(WAKE_UP)) })],
    });
    if (options.eventBus) new BusSubscription(this, "EventBus", options.eventBus, dispatcher, storage, options);
  }
}
