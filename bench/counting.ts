import { S3Client } from "@aws-sdk/client-s3";
import { S3Store } from "../lib/platform/aws/s3-store.js";
import type { Queue } from "../lib/service/store/ports.js";

export interface S3Request {
  /** Such as `PutObject`. */
  command: string;
  key: string;
}

/** A store whose client notes each request that it makes. */
export function countingStore(bucket: string, clientSettings: object, requests: S3Request[]): S3Store {
  const client = new S3Client(clientSettings);
  client.middlewareStack.add(
    (next, { commandName = "" }) =>
      (args) => {
        requests.push({
          command: commandName.replace(/Command$/, ""),
          key: "Key" in args.input ? String(args.input.Key) : "",
        });
        return next(args);
      },
    { step: "initialize" },
  );
  return new S3Store(bucket, client);
}

const SQS_BATCH = 10;

/** A queue that counts the requests that SQS would bill: sends, receives and deletes, ten messages at a time. */
export class CountingQueue<Message> implements Queue<Message> {
  readonly waiting: Message[] = [];
  requests = 0;

  async send(messages: readonly Message[]): Promise<void> {
    this.requests += Math.ceil(messages.length / SQS_BATCH);
    this.waiting.push(...messages);
  }

  take(most: number): Message[] {
    const batch = this.waiting.splice(0, most);
    this.requests += 2 * Math.ceil(batch.length / SQS_BATCH);
    return batch;
  }
}
