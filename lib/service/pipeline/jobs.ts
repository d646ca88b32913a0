// What each kind of job does, and what happens when it has failed on every delivery.
import { recordDeadBulkJob, runBulkJob } from "../bulk/jobs.js";
import { noteFailure } from "../store/failure-notes.js";
import { type Job, pathsOf } from "../store/messages.js";
import type { Delivery, Platform } from "../store/ports.js";
import { StoredChallenge } from "../store/stored-challenge.js";
import { score } from "./score.js";
import { onSweepTimer } from "./sweep.js";

/** Gives some figures for the log and the metrics. */
export async function runJob(job: Job, delivery: Delivery, platform: Platform): Promise<Record<string, number>> {
  switch (job.kind) {
    case "score":
    case "program":
      return score(job, delivery, platform);
    case "sweep-timer":
      await onSweepTimer(job, platform);
      return {};
    case "bulk-file":
    case "bulk-part": {
      const counted = await runBulkJob(job, delivery, platform);
      return counted ? { parts: 1, ...counted.faults } : {};
    }
  }
}

/**
 * Ends a job that cannot succeed, without playing anything. A job of several paths goes back as single ones instead, to find
 * the one at fault, and the answer is then false.
 */
export async function failJob(job: Job, reason: string, delivery: Delivery, platform: Platform): Promise<boolean> {
  if (job.kind !== "score" && job.kind !== "program") return recordDeadJob(job, platform).then(() => true);
  const { requeued } = await score(job, { ...delivery, redelivered: true }, platform, reason);
  return requeued === 0;
}

/** Notes what could not be scored, so that the results stop waiting for it. */
export async function recordDeadJob(job: Job, platform: Platform): Promise<void> {
  if (job.kind === "bulk-file" || job.kind === "bulk-part") return recordDeadBulkJob(job, platform);
  const { challenge } = job;
  if (job.kind === "sweep-timer") return platform.tasks.send([{ kind: "sweep", challenge, after: job.after }]);
  const stored = await StoredChallenge.withoutEntries(platform, challenge);
  for (const path of pathsOf(job)) {
    const entry = await stored.find(path);
    if (entry) await noteFailure(platform.store, await stored.inputHashOf(entry), { challenge, path });
  }
  await platform.tasks.send([{ kind: "rebuild", challenge }]);
}
