import { score } from "../lib/service/pipeline/score.js";
import { jobSchema } from "../lib/service/store/messages.js";
import { openHints, openJobs, openSite } from "./shared/environment.js";
import { eachInTurn, queueHandler } from "./shared/queue-handler.js";
import { count, logger } from "./shared/telemetry.js";

const platform = { ...openSite(), jobs: openJobs(), hints: openHints() };

export const handler = queueHandler((records, context) =>
  eachInTurn(records, async ({ body, attributes }) => {
    const job = jobSchema.parse(JSON.parse(body));
    const delivery = {
      redelivered: Number(attributes.ApproximateReceiveCount) > 1,
      timeLeftMs: () => context.getRemainingTimeInMillis(),
    };
    const tally = await score(job, delivery, platform);
    logger.info("Scored", { challenge: job.challenge, ...tally });
    count({
      ReportsWritten: tally.written,
      ReportsRemoved: tally.removed,
      PathsRequeued: tally.requeued,
      PluginFailures: tally.failed,
    });
  }),
);
