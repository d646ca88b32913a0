import { STATUS_CODES } from "node:http";
import { PluginError } from "../engine/plugins/calls.js";
import { Refusal, STATUS_BY_CODE } from "../service/intake/refusal.js";
import { FileChanged } from "../service/store/inbox.js";
import { isFullDisk } from "../service/store/ports.js";
import { respond } from "./responses.js";

/** Node still has the names that RFC 9110 replaced. */
const TITLES: typeof STATUS_CODES = { ...STATUS_CODES, 413: "Content Too Large", 422: "Unprocessable Content" };

/** The wait after `busy` is short, since a deadline may be near. */
const RETRY_AFTER_SECONDS = 1;

const OUTAGE = new Refusal(
  "busy",
  "The service could not do that just now. Try again; to be sure of one entry, send an Idempotency-Key.",
);
const FULL = new Refusal(
  "busy",
  "The service's disk is full, so nothing was stored. Tell the organiser, and try again.",
);

export const isExpected = (error: unknown): boolean =>
  (error instanceof Refusal && !error.cause) || error instanceof FileChanged;

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  // A plug-in's error gets here only from `evaluate`, where the level is the caller's own and so no secret.
  if (error instanceof PluginError) return new Refusal("not-ready", error.forStaff);
  return isFullDisk(error) ? FULL : OUTAGE;
}

/** The one place where errors become responses, as RFC 9457 problems. An unexpected error's cause is left out. */
export function problemOf(error: unknown, headers: Record<string, string> = {}): Response {
  const { code, message, problems, retryAfterSeconds } = refusalOf(error);
  const wait = code === "busy" ? RETRY_AFTER_SECONDS : retryAfterSeconds;
  const status = STATUS_BY_CODE[code];
  const body = { type: "about:blank", title: TITLES[status], status, code, detail: message, problems };
  const more = {
    ...headers,
    ...(status === 401 && { "www-authenticate": "Bearer" }),
    ...(wait && { "retry-after": String(wait) }),
  };
  return respond(status, "application/problem+json", `${JSON.stringify(body)}\n`, more);
}

/** A refusal that is told in advance, with the `code` and `detail` that the request itself would get. */
export const refusalField = (refusal?: Refusal) => refusal && { code: refusal.code, detail: refusal.message };
