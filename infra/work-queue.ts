import { Duration } from "aws-cdk-lib";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { MAX_DELIVERIES } from "../lib/service/store/messages.js";

export interface WorkQueueProps {
  consumerTimeout: Duration;
  batchingWindow?: Duration;
  /** Given when a function reads the dead letters. */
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
      // Shorter, since a message keeps its age when it dies.
      retentionPeriod: Duration.days(7),
      visibilityTimeout: visibilityFor(props.consumerTimeout, props.batchingWindow),
      deadLetterQueue: { queue: this.dead, maxReceiveCount: MAX_DELIVERIES },
    });
  }
}
