import type { Preview, Stored } from "../../../lib/api/routes/admin/schemas.js";
import { MIB } from "../../../lib/text/limits.js";
import { quote } from "../../../lib/text/wording.js";
import { ApiError, type Client, inputError, MAX_FILE_BYTES } from "../../online/client.js";
import { textIn, toBase64 } from "../../shared/bytes.js";
import { type WriteOptions, write } from "./write.js";

/** A change to one file. Without `bytes` the file is deleted, and without `etag` it must not exist yet. */
export interface Change {
  path: string;
  bytes?: Uint8Array;
  etag?: string;
}

/** With base64 and the paths, a batch of this size just fits the API's limit of 4 MiB for a request. */
const MAX_BATCH_BYTES = 2.75 * MIB;
const MAX_BATCH_FILES = 200;
const PART_BYTES = 2 * MIB;

/** The largest file that is shown as text. */
export const MAX_EDITED_BYTES = 500_000;

export const fileIn = (challenge: Client, path: string): Client => challenge.under("files", ...path.split("/"));

/** Downloads a file of any size in ranges, and fails if the file changes between them. */
export async function fetchFile(file: Client): Promise<{ bytes: Uint8Array; etag: string }> {
  const partFrom = (start: number) =>
    file.send("GET", { headers: { range: `bytes=${start}-${start + PART_BYTES - 1}` } }, async (response) => ({
      bytes: new Uint8Array(await response.arrayBuffer()),
      etag: response.headers.get("etag") ?? "",
      size: Number(response.headers.get("content-range")?.split("/")[1] ?? 0),
    }));
  const first = await partFrom(0);
  if (first.size <= first.bytes.length) return first;
  const bytes = new Uint8Array(first.size);
  for (let start = 0; start < first.size; start += PART_BYTES) {
    const part = start === 0 ? first : await partFrom(start);
    if (part.etag !== first.etag) throw new ApiError("The file changed while it was being fetched. Try again.");
    bytes.set(part.bytes, start);
  }
  return { bytes, etag: first.etag };
}

export const unlessMissing = <Value>(work: Promise<Value>): Promise<Value | undefined> =>
  work.catch((error: ApiError) => (error.status === 404 ? undefined : Promise.reject(error)));

/** Asks for one byte of a file to learn its ETag. A missing file has none. */
export const fetchEtag = (file: Client): Promise<string | undefined> =>
  unlessMissing(
    file.send("GET", { headers: { range: "bytes=0-0" } }, async ({ headers }) => headers.get("etag") ?? ""),
  );

export async function fetchResult<Value>(challenge: Client, name: string): Promise<Value | undefined> {
  const file = await unlessMissing(fetchFile(challenge.under("results", name)));
  return file && JSON.parse(textIn(file.bytes) ?? "");
}

const sizeOf = (changes: readonly Change[]): number =>
  changes.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);

export const fitsOneRequest = (changes: readonly Change[]): boolean =>
  changes.length <= MAX_BATCH_FILES && sizeOf(changes) <= MAX_BATCH_BYTES;

export function checkSize(path: string, size: number): void {
  if (size > MAX_FILE_BYTES)
    throw inputError(`${quote(path)} is over ${MAX_FILE_BYTES / MIB} MiB. Upload it with "movejudge push" instead.`);
}

export function inBatches(changes: readonly Change[]): Change[][] {
  const batches: Change[][] = [];
  for (const change of changes) {
    const last = batches.at(-1);
    if (last && fitsOneRequest([...last, change])) last.push(change);
    else batches.push([change]);
  }
  return batches;
}

/** One request for all the changes, so that the service checks them together. */
function requestFor(challenge: Client, changes: readonly Change[]): { target: Client; method: string } & WriteOptions {
  if (fitsOneRequest(changes)) {
    const files = changes.map(({ path, bytes, etag = null }) => ({
      path,
      etag,
      content: bytes ? toBase64(bytes) : null,
    }));
    return { target: challenge.under("files"), method: "POST", body: JSON.stringify({ files }) };
  }
  const [only, other] = changes;
  if (!only?.bytes || other)
    throw inputError('That is too much for one change. Send it in parts, or with "movejudge push".');
  checkSize(only.path, only.bytes.length);
  const headers: Record<string, string> = only.etag ? { "if-match": only.etag } : { "if-none-match": "*" };
  return { target: fileIn(challenge, only.path), method: "PUT", headers, body: new Uint8Array(only.bytes) };
}

export async function previewChanges(challenge: Client, changes: readonly Change[]): Promise<Preview> {
  const { target, method, ...options } = requestFor(challenge, changes);
  return target.send(method, { ...options, query: { preview: "true" } }, (response) => response.json());
}

export async function sendChanges(
  challenge: Client,
  changes: readonly Change[],
  query?: { losses: "true" },
): Promise<Stored> {
  const { target, method, ...options } = requestFor(challenge, changes);
  return write(target, method, { ...options, query });
}
