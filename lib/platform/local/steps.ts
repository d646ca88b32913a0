import { planBulk, recordDeadBulkJob, runBulkJob } from "../../service/bulk/jobs.js";
import { recordDeadJob } from "../../service/pipeline/dead-jobs.js";
import { followHint } from "../../service/pipeline/hints.js";
import { plan } from "../../service/pipeline/plan.js";
import { score } from "../../service/pipeline/score.js";
import type { AnyJob, Hint } from "../../service/store/messages.js";
import type { Platform } from "../../service/store/ports.js";

/** What a Lambda would be invoked with, as plain data, so that any thread can take it. */
export type Step = { keys: string[] } | { job: AnyJob; redelivered: boolean } | { dead: AnyJob } | { hint: Hint };

export async function takeStep(step: Step, platform: Platform): Promise<void> {
  if ("keys" in step) {
    await planBulk(step.keys, platform);
    await plan(step.keys, platform);
  } else if ("job" in step) {
    const { job, redelivered } = step;
    const delivery = { redelivered, timeLeftMs: () => Infinity };
    await ("bulk" in job ? runBulkJob(job, delivery, platform) : score(job, delivery, platform));
  } else if ("dead" in step) {
    await ("bulk" in step.dead ? recordDeadBulkJob(step.dead, platform) : recordDeadJob(step.dead, platform));
  } else await followHint(step.hint, platform);
}
