import { SqsQueue } from "../../lib/platform/aws/sqs-queue.js";
import type { WithCourier } from "../../lib/service/webhooks/outbox.js";
import { WEBHOOK_VARIABLES } from "./webhook-names.js";

export function openCourier(): WithCourier["courier"] {
  const url = process.env[WEBHOOK_VARIABLES.courier];
  return url ? new SqsQueue(url) : undefined;
}
