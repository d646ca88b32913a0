import { PluginError } from "../engine/plugins/calls.js";
import { Refusal, type RefusalCode } from "../service/intake/refusal.js";
import { FileChanged } from "../service/store/inbox.js";
import { answer } from "./answers.js";

export const STATUS_BY_CODE: Record<RefusalCode, keyof typeof TITLES> = {
  malformed: 400,
  "no-token": 401,
  "not-yours": 403,
  "not-open": 403,
  hidden: 403,
  disqualified: 403,
  "guessable-level": 403,
  "not-found": 404,
  "wrong-method": 405,
  "no-attempts-left": 409,
  "too-large": 413,
  "invalid-moves": 422,
  "too-many-runs": 422,
  "key-reused": 422,
  "not-ready": 503,
  busy: 503,
};

const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  409: "Conflict",
  413: "Content Too Large",
  422: "Unprocessable Content",
  503: "Service Unavailable",
};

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

const isFullDisk = (error: unknown): boolean =>
  ["ENOSPC", "EDQUOT", "EFBIG"].includes((error as NodeJS.ErrnoException)?.code ?? "");

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  // Only `evaluate` lets one through, where the level is the caller's own.
  if (error instanceof PluginError) return new Refusal("not-ready", error.message);
  return isFullDisk(error) ? FULL : OUTAGE;
}

/** The one place where errors become HTTP, as RFC 9457 problems. Those that are not our own say nothing of their cause. */
export function problemOf(error: unknown, headers: Record<string, string> = {}): Response {
  const { code, message, problems } = refusalOf(error);
  const status = STATUS_BY_CODE[code];
  const body = { type: "about:blank", title: TITLES[status], status, code, detail: message, problems };
  const more = { ...headers, ...(status === 401 && { "www-authenticate": "Bearer" }) };
  return answer(status, "application/problem+json", `${JSON.stringify(body)}\n`, more);
}
