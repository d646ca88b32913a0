import { hash } from "node:crypto";
import type { Content } from "../../text/content.js";
import { decode } from "../../text/decode.js";
import { MIB } from "../../text/limits.js";
import { shortened } from "../../text/wording.js";
import { timeOf } from "../config/times.js";
import { splitAtZip } from "../folder/paths.js";

/** An entry as the API stores it, so that its receipt travels with the folder. */
export interface Envelope {
  receivedAt: string;
  idempotencyKey?: string;
  /** The display name that a roster gave the entrant. */
  name?: string;
  /** Set when `moves` holds a program. It is what `languageTagOf` gave. */
  language?: string;
  moves: Uint8Array;
}

/** Limits the display name, which is also kept in a report's metadata, where S3 allows 2 KB. */
const MAX_NAME_LENGTH = 100;

export const envelopePath = (entrant: string, level: string, attempt: number): string =>
  `entries/${entrant}/${level}/${attempt}.entry`;

/** Whoever packs a zip could forge a receipt, so an envelope counts only where the API puts it. */
export const isEnvelopePath = (path: string): boolean =>
  /^entries\/[^/]+\/[^/]+\/[^/]+\.entry$/.test(path) && splitAtZip(path).inner === undefined;

export function sealEnvelope({ receivedAt, idempotencyKey, name, language, moves }: Envelope): Uint8Array {
  const stored = {
    format: 1,
    receivedAt,
    idempotencyKey,
    name,
    language,
    moves: Buffer.from(moves).toString("base64"),
  };
  return Buffer.from(`${JSON.stringify(stored)}\n`);
}

const textOf = (bytes: Uint8Array): string => {
  const decoded = decode(bytes);
  return "text" in decoded ? decoded.text : new TextDecoder().decode(bytes);
};

export function openEnvelope(bytes: Uint8Array): Envelope | undefined {
  try {
    const { format, receivedAt, idempotencyKey, name, language, moves } = JSON.parse(textOf(bytes));
    if (format !== 1 || typeof receivedAt !== "string" || typeof moves !== "string") return undefined;
    const time = timeOf(receivedAt);
    const content = Buffer.from(moves, "base64");
    // Buffer skips whatever is not base64, which would turn damaged moves into other moves.
    if (time === undefined || content.toString("base64") !== moves) return undefined;
    return {
      receivedAt: new Date(time).toISOString(),
      idempotencyKey: typeof idempotencyKey === "string" ? idempotencyKey : undefined,
      name: typeof name === "string" && name ? shortened(name, MAX_NAME_LENGTH) : undefined,
      language: typeof language === "string" ? language : undefined,
      moves: content,
    };
  } catch {
    return undefined;
  }
}

/** The largest envelope, well above what the API writes. A larger file is treated as plain moves. */
export const MAX_ENVELOPE_BYTES = 16 * MIB;

const DAMAGED = "This entry was stored by the service, and has since been damaged. Restore it from an earlier version.";

/**
 * Whether a file is an envelope cut short by a crash or a full disk: its first few bytes or none, perhaps then zeros.
 */
function isTruncated(content: Uint8Array): boolean {
  const start = Buffer.from(content.subarray(0, 16)).toString("latin1");
  return '{"format"'.startsWith(start.replace(/\0{4}.*|\0+$/s, ""));
}

type Unwrapped = { moves: Content; receivedAt?: string; name?: string; language?: string };

/** The moves that a stored file holds, and when they were received if it is an envelope. */
export const unwrap = (path: string, content: Content): Unwrapped =>
  isEnvelopePath(path) ? unwrapEnvelope(content) : { moves: content };

/** Like `unwrap`, but accepts an envelope at any path. */
export function unwrapEnvelope(content: Content): Unwrapped {
  if (!(content instanceof Uint8Array) || content.length > MAX_ENVELOPE_BYTES) return { moves: content };
  const envelope = openEnvelope(content);
  if (envelope) return envelope;
  // A damaged envelope is reported as unreadable, since it would otherwise be played as a script and lose.
  const wasEnvelope = isTruncated(content) || /"(?:format|receivedAt)"/.test(textOf(content));
  return { moves: wasEnvelope ? { sha256: hash("sha256", content), unreadable: DAMAGED } : content };
}
