import { Duration } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { VARIABLES } from "../functions/shared/names.js";
import { TURN_MS } from "../lib/service/pipeline/turn.js";
import { CHECKPOINTS, DERIVED, FAILURES, INBOX, REPORTS } from "../lib/service/store/keys.js";
import type { Setup } from "./options.js";
import { ServiceFunction } from "./service-function.js";
import type { Storage } from "./storage.js";
import { consume, MIN_CONCURRENCY, WorkQueue } from "./work-queue.js";

const WORKER_TIMEOUT = Duration.minutes(15);
/** A draw that starts at the end of a turn must leave the worker time to score and to store. */
const RUNNER_TIMEOUT = WORKER_TIMEOUT.minus(Duration.millis(TURN_MS)).minus(Duration.minutes(2));

interface ProgramsProps {
  storage: Storage;
  sendsTo: { jobs: Queue; tasks: Queue };
  deadConsumerTimeout: Duration;
  options: Setup;
}

/** The queue of programs, the function `programs` that scores them, and the function `runner` that runs them for it. */
export class Programs extends Construct {
  readonly queue: WorkQueue;
  /** A worker and the runner that it waits for are two invocations, and together they keep within `maxConcurrency`. */
  readonly #workers: number;

  constructor(scope: Construct, id: string, { storage, sendsTo, deadConsumerTimeout, options }: ProgramsProps) {
    super(scope, id);
    this.#workers = Math.floor(options.maxConcurrency / 2);
    this.queue = new WorkQueue(this, "Queue", { consumerTimeout: WORKER_TIMEOUT, deadConsumerTimeout, fifo: true });

    // It is given no storage, so neither its role nor its variables lead anywhere.
    const runner = new ServiceFunction(this, "Runner", {
      name: "runner",
      timeout: RUNNER_TIMEOUT,
      options,
    });
    const checkpoints = `${DERIVED}*/${CHECKPOINTS}`;
    const worker = new ServiceFunction(this, "Worker", {
      name: "programs",
      timeout: WORKER_TIMEOUT,
      access: {
        read: [INBOX, REPORTS, FAILURES, checkpoints],
        write: [REPORTS, FAILURES, checkpoints],
        delete: [REPORTS, checkpoints],
      },
      sendsTo,
      storage,
      options,
    });
    const invoke = new PolicyStatement({ actions: ["lambda:InvokeFunction"], resources: [runner.lambda.functionArn] });
    worker.lambda.addToRolePolicy(invoke);
    worker.lambda.addEnvironment(VARIABLES.runner, runner.lambda.functionName);
    consume(worker, this.queue.live, { batchSize: 1, maxConcurrency: Math.max(this.#workers, MIN_CONCURRENCY) });
    this.grantSend(worker);
  }

  grantSend(sender: ServiceFunction): void {
    sender.allowSendingTo(this.queue.live, VARIABLES.programs);
    if (this.#workers < MIN_CONCURRENCY) sender.lambda.addEnvironment(VARIABLES.programsGroup, "programs");
  }
}
