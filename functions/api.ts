import { fileURLToPath } from "node:url";
import middy from "@middy/core";
import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { createApi } from "../lib/api/app.js";
import { pageOf } from "../lib/api/page.js";
import { behindGateway } from "../lib/platform/aws/api-gateway.js";
import { locate } from "../lib/service/store/inbox.js";
import { openHints, openJobs, openSite } from "./shared/environment.js";
import { VARIABLES } from "./shared/names.js";
import { count, logger } from "./shared/telemetry.js";

const isEvaluateOpen = process.env[VARIABLES.publicEvaluate] === "true";

const site = openSite();
const [jobs, hints] = [openJobs(), openHints()];

const api = createApi({
  ...site,
  isEvaluateOpen,
  page: () => pageOf(fileURLToPath(new URL("web", import.meta.url)), isEvaluateOpen, site.games),
  async onStored(key) {
    count({ EntriesTaken: 1 });
    const { challenge = "", path = "" } = locate(key) ?? {};
    // The bucket's own event follows anyway, only later.
    await jobs.send([{ challenge, paths: [path] }]).catch((error) => logger.warn("An entry was not queued", { error }));
  },
  onDamaged: (challenge) => hints.send([{ challenge }]),
  onError(error) {
    logger.error("A request failed", { error });
    count({ FailedRequests: 1 });
  },
});

// Middy's early timeout would answer while a write goes on, to be frozen and finished much later.
export const handler = middy<APIGatewayProxyEventV2>({ timeoutEarlyInMillis: 0 })
  .before(({ context }) => logger.addContext(context))
  .handler(behindGateway(api));
