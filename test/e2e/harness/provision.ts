import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  CreateBucketCommand,
  PutBucketNotificationConfigurationCommand,
  PutBucketVersioningCommand,
  type S3Client,
} from "@aws-sdk/client-s3";
import { CreateQueueCommand, type SQSClient } from "@aws-sdk/client-sqs";
import { PROJECT } from "../../../scripts/stand-in-tools.js";
import { OFFLINE_ENVIRONMENT } from "../../../scripts/stand-ins.js";

/** Runs the real `cdk synth` into `assembly`, and gives the template. Its look-up of the account goes to `endpoint`. */
export async function synthesise(assembly: string, endpoint: string, plugins: string[]) {
  const cdk = join(PROJECT, "node_modules/aws-cdk/bin/cdk");
  const options = ["--quiet", "--no-notices", "--no-lookups", "--output", assembly, "-c", `plugins=${plugins}`];
  // The tests' receivers are on loopback.
  options.push("-c", "allowPrivateWebhooks=true");
  const env = { ...OFFLINE_ENVIRONMENT, AWS_ENDPOINT_URL: endpoint, HOME: assembly, npm_config_offline: "true" };
  await promisify(execFile)(process.execPath, [cdk, "synth", ...options], { cwd: PROJECT, env });
  return JSON.parse(await readFile(join(assembly, "Movejudge.template.json"), "utf8"));
}

/** Creates the template's queues and bucket through the API, since moto's CloudFormation drops notifications. */
export async function provision({ queues, bucket }, s3: S3Client, sqs: SQSClient): Promise<void> {
  const deadLettersFirst = queues.toSorted((a, b) => Boolean(a.RedrivePolicy) - Boolean(b.RedrivePolicy));
  for (const { name, FifoQueue, ContentBasedDeduplication, VisibilityTimeout, RedrivePolicy } of deadLettersFirst) {
    const given = Object.entries({ FifoQueue, ContentBasedDeduplication, VisibilityTimeout, RedrivePolicy });
    const attributes = given.filter(([, value]) => value).map(([name, value]) => [name, JSON.stringify(value)]);
    await sqs.send(new CreateQueueCommand({ QueueName: name, Attributes: Object.fromEntries(attributes) }));
  }

  const { name: Bucket, VersioningConfiguration, NotificationConfiguration } = bucket;
  const QueueConfigurations = NotificationConfiguration.QueueConfigurations.map(({ Event, Queue, Filter }) => ({
    Events: [Event],
    QueueArn: Queue,
    Filter: { Key: { FilterRules: Filter.S3Key.Rules } },
  }));
  await s3.send(new CreateBucketCommand({ Bucket }));
  await s3.send(new PutBucketVersioningCommand({ Bucket, VersioningConfiguration }));
  await s3.send(
    new PutBucketNotificationConfigurationCommand({ Bucket, NotificationConfiguration: { QueueConfigurations } }),
  );
}
