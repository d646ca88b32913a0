import { publishStandings } from "../lib/service/standings/publish.js";
import { hintSchema } from "../lib/service/store/messages.js";
import { openSite } from "./shared/environment.js";
import { eachInTurn, queueHandler } from "./shared/queue-handler.js";
import { count, logger } from "./shared/telemetry.js";

const site = openSite();

export const handler = queueHandler((records) => {
  const published = new Set<string>();
  const failedGroups = new Set<string | undefined>();

  return eachInTurn(records, async ({ body, attributes: { MessageGroupId: group } }) => {
    // A FIFO group keeps its order only if everything behind a failure returns with it.
    if (failedGroups.has(group)) throw new Error("An earlier hint of this challenge failed.");
    try {
      const { challenge } = hintSchema.parse(JSON.parse(body));
      // The whole batch was sent before this invocation began, so one pass answers all of a challenge's hints.
      if (published.has(challenge)) return;
      const { pending } = await publishStandings(challenge, site);
      published.add(challenge);
      logger.info("Published", { challenge, pending });
      count({ StandingsPublished: 1 });
    } catch (error) {
      failedGroups.add(group);
      throw error;
    }
  });
});
