import { GAMES } from "../../lib/games/index.js";
import { S3Store } from "../../lib/platform/aws/s3-store.js";
import { SqsQueue } from "../../lib/platform/aws/sqs-queue.js";
import type { Hint, Job } from "../../lib/service/store/messages.js";
import type { Queue, Site } from "../../lib/service/store/ports.js";
import { VARIABLES } from "./names.js";

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set.`);
  return value;
}

export const openSite = (): Site => ({ store: new S3Store(setting(VARIABLES.bucket)), games: GAMES });
export const openJobs = (): Queue<Job> => new SqsQueue(setting(VARIABLES.jobs));
export const openHints = (): Queue<Hint> => new SqsQueue(setting(VARIABLES.hints));
