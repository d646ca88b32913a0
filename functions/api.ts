import { fileURLToPath } from "node:url";
import type { Context } from "aws-lambda";
import { createApi } from "../lib/api/api.js";
import type { HttpEvent, HttpResult } from "../lib/api/http.js";
import { pageOf } from "../lib/api/page.js";
import { openSite } from "./shared/environment.js";
import { VARIABLES } from "./shared/names.js";
import { count, logger } from "./shared/telemetry.js";

const isEvaluateOpen = process.env[VARIABLES.publicEvaluate] === "true";

const api = createApi({
  ...openSite(),
  isEvaluateOpen,
  page: () => pageOf(fileURLToPath(new URL("web", import.meta.url)), isEvaluateOpen),
  onStored: () => count({ EntriesTaken: 1 }),
  onError(error) {
    logger.error("A request failed", { error });
    count({ FailedRequests: 1 });
  },
});

export function handler(event: HttpEvent, context: Context): Promise<HttpResult> {
  logger.addContext(context);
  return api(event);
}
