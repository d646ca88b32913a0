import { Duration } from "aws-cdk-lib";
import { EventField, Rule, RuleTargetInput, Schedule } from "aws-cdk-lib/aws-events";
import { SqsQueue } from "aws-cdk-lib/aws-events-targets";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { BULK_OUT, digestOf } from "../lib/service/store/keys.js";
import { groupOf } from "../lib/service/store/messages.js";
import { ALARMS, HOOKS, OUTBOX, PROGRESS, SECRETS } from "../lib/service/webhooks/keys.js";
import { CALL } from "../lib/service/webhooks/outbox.js";
import { MEMORY_MB } from "./memory.js";
import type { Setup } from "./options.js";
import { ServiceFunction } from "./service-function.js";
import type { Storage } from "./storage.js";
import { consume, LEAST_CONCURRENCY, WorkQueue } from "./work-queue.js";

const TIMEOUT = Duration.minutes(2);

/** The function that empties the outbox, and the only one that may read the webhooks' secrets. */
export class Webhooks extends Construct {
  /** All its messages are in one group, so one invocation runs at a time, whatever the event source allows. */
  readonly calls: WorkQueue;

  constructor(scope: Construct, id: string, storage: Storage, hints: Queue, options: Setup) {
    super(scope, id);
    this.calls = new WorkQueue(this, "Calls", { consumerTimeout: TIMEOUT, fifo: true });
    const courier = new ServiceFunction(this, "Courier", {
      name: "webhooks",
      memorySize: MEMORY_MB.webhooks,
      timeout: TIMEOUT,
      access: {
        read: [HOOKS, SECRETS, ALARMS, OUTBOX, PROGRESS, `${BULK_OUT}*/summary.json`],
        write: [PROGRESS],
        delete: [OUTBOX],
      },
      sendsTo: { hints },
      storage,
      options,
    });
    courier.lambda.addEnvironment(VARIABLES.allowsPrivate, String(options.allowPrivateWebhooks));
    consume(courier, this.calls.live, { batchSize: 10, maxConcurrency: LEAST_CONCURRENCY });
    // Without its time, the queue would take each of these for a repeat of the last.
    const message = RuleTargetInput.fromObject({ clock: EventField.time });
    new Rule(this, "Clock", {
      schedule: Schedule.rate(Duration.minutes(1)),
      targets: [new SqsQueue(this.calls.live, { message, messageGroupId: digestOf(groupOf(CALL)) })],
    });
  }

  /** Lets a function that fills the outbox say so. */
  takeCallsFrom({ lambda }: ServiceFunction): void {
    this.calls.live.grant(lambda, "sqs:SendMessage");
    lambda.addEnvironment(VARIABLES.courier, this.calls.live.queueUrl);
  }
}
