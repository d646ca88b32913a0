import { Duration } from "aws-cdk-lib";
import { SqsEventSource, type SqsEventSourceProps } from "aws-cdk-lib/aws-lambda-event-sources";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { MAX_DELIVERIES } from "../lib/service/store/messages.js";
import type { ServiceFunction } from "./service-function.js";

export interface WorkQueueProps {
  consumerTimeout: Duration;
  batchingWindow?: Duration;
  /** The timeout of the function that consumes the dead-letter queue, if there is one. */
  deadConsumerTimeout?: Duration;
  fifo?: boolean;
}

/** AWS advises six timeouts, which leaves room for Lambda to retry a throttled batch. */
const visibilityFor = (timeout: Duration, window?: Duration): Duration =>
  Duration.seconds(6 * timeout.toSeconds() + (window?.toSeconds() ?? 0));

/** A queue, and the dead-letter queue that takes a message after its last failed delivery. */
export class WorkQueue extends Construct {
  readonly live: Queue;
  readonly dead: Queue;

  constructor(scope: Construct, id: string, props: WorkQueueProps) {
    super(scope, id);
    const common = {
      fifo: props.fifo,
      enforceSSL: true,
      // S3 cannot send to a queue under the AWS-managed KMS key.
      encryption: QueueEncryption.SQS_MANAGED,
    };
    this.dead = new Queue(this, "Dead", {
      ...common,
      retentionPeriod: Duration.days(14),
      visibilityTimeout: props.deadConsumerTimeout && visibilityFor(props.deadConsumerTimeout),
    });
    this.live = new Queue(this, "Live", {
      ...common,
      // EventBridge gives its messages no id of their own.
      contentBasedDeduplication: props.fifo,
      // Retention is shorter than in the dead-letter queue, since a message keeps its age when it moves there.
      retentionPeriod: Duration.days(7),
      visibilityTimeout: visibilityFor(props.consumerTimeout, props.batchingWindow),
      deadLetterQueue: { queue: this.dead, maxReceiveCount: MAX_DELIVERIES },
    });
  }
}

/** The lowest concurrency that an SQS event source accepts. */
export const MIN_CONCURRENCY = 2;

export function consume(
  { lambda }: ServiceFunction,
  queue: Queue,
  props: SqsEventSourceProps,
  variable: string = VARIABLES.source,
): void {
  lambda.addEnvironment(variable, queue.queueUrl);
  lambda.addEventSource(new SqsEventSource(queue, { reportBatchItemFailures: true, ...props }));
}
