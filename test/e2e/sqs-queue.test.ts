import { randomUUID } from "node:crypto";
import { CreateQueueCommand, SQSClient } from "@aws-sdk/client-sqs";
import { afterAll, beforeAll } from "vitest";
import { SqsQueue } from "../../lib/platform/aws/sqs-queue.js";
import { type StandIn, startMoto } from "../../scripts/stand-ins.js";
import { queueContract } from "../platform/queue-contract.js";
import { takeAll } from "./harness/poller.js";

let moto: StandIn;

beforeAll(async () => {
  moto = await startMoto();
});
afterAll(() => moto?.stop());

queueContract("SqsQueue on moto", async ({ fifo }) => {
  const client = new SQSClient(moto.clientSettings);
  const kind = fifo
    ? { QueueName: `${randomUUID()}.fifo`, Attributes: { FifoQueue: "true" } }
    : { QueueName: randomUUID() };
  const { QueueUrl } = await client.send(new CreateQueueCommand(kind));
  return {
    queue: new SqsQueue(QueueUrl, client),
    received: async () => (await takeAll(client, QueueUrl)).map((body) => JSON.parse(body)),
  };
});
