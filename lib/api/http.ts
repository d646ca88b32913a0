import { Refusal } from "../service/intake/refusal.js";
import { MIB } from "../text/limits.js";

/** Lambda carries 6 MB each way, and a body grows by a third in base64. */
export const MAX_BODY_BYTES = 4 * MIB;

/** The parts of API Gateway's payload format 2.0 that are used. `serve` makes the same. */
export interface HttpEvent {
  version: string;
  rawPath: string;
  rawQueryString: string;
  /** With names in lower case. */
  headers: Record<string, string | undefined>;
  body?: string;
  isBase64Encoded: boolean;
  requestContext: { http: { method: string; path: string }; timeEpoch: number };
  pathParameters?: Record<string, string | undefined>;
}

export interface HttpResult {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
}

export const tooLarge = (what: string, remedy: string): Refusal =>
  new Refusal("too-large", `The ${what} is larger than the limit of ${MAX_BODY_BYTES / MIB} MiB. ${remedy}`);

export const requestTooLarge = (): Refusal =>
  tooLarge("request", "Larger files can be uploaded to the store, or scored with the command line.");

export function checkAnswerSize(bytes: number): void {
  if (bytes > MAX_BODY_BYTES) throw tooLarge("answer", "Ask for less at a time: fewer runs, entries or rows.");
}

export function answer(
  statusCode: number,
  contentType: string,
  body: string,
  more?: Record<string, string>,
): HttpResult {
  if (body.length > MAX_BODY_BYTES / 3) checkAnswerSize(Buffer.byteLength(body));
  const headers = {
    "content-type": contentType,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    ...more,
  };
  return { statusCode, headers, body };
}

export const json = (value: unknown, statusCode = 200): HttpResult =>
  answer(statusCode, "application/json", `${JSON.stringify(value)}\n`);

export const text = (body: string): HttpResult => answer(200, "text/plain; charset=utf-8", body);

export function prefersText({ headers: { accept = "" } }: HttpEvent): boolean {
  const weightOf = (type: string) => {
    const range = accept.split(",").find((each) => each.split(";")[0]?.trim().toLowerCase() === type);
    return range === undefined ? 0 : Number(/;\s*q=([\d.]+)/i.exec(range)?.[1] ?? 1);
  };
  return accept.length > "*/*".length && weightOf("text/plain") > weightOf("application/json");
}
