// Turns users' bytes into text. No other file knows about encodings or byte-order marks.
// The library is the WHATWG Encoding Standard. Node 20's own TextDecoder reads Windows-1252 as Latin-1.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { isArchive, kindBySignature, kindWithoutSignature } from "./binary-kinds.js";
import type { Problems } from "./problems.js";
import { TextFile } from "./text-file.js";

const isControlByte = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 26);

/** The encoding that a file's byte-order mark names, or else UTF-8. */
export const encodingOf = (bytes: Uint8Array): string => getBOMEncoding(bytes) ?? "utf-8";

/** The offset after any UTF-8 byte-order marks at `start`, for readers that work on bytes. */
export function skipBom(bytes: Uint8Array, start = 0): number {
  let at = start;
  while (bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) at += 3;
  return at;
}

/** An editor that did not recognise a byte-order mark saves a second one, so all leading ones are dropped. */
export const withoutBom = (text: string): string => (text[0] === "\ufeff" ? text.replace(/^\ufeff+/, "") : text);

/** Gives nothing if the bytes are not valid in that encoding. */
export function decodeAs(encoding: string, bytes: Uint8Array, keepsBom = false): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: keepsBom }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The text of a file in any encoding that people save, or what the file appears to be instead. */
export function decode(bytes: Uint8Array): { text: string; guessed: boolean } | { kind: string } {
  const kind = kindBySignature(bytes);
  if (kind) return { kind };
  const encoding = encodingOf(bytes);
  const text = decodeAs(encoding, bytes);
  if (text !== undefined && !text.includes("\0")) return { text, guessed: false };
  if (encoding !== "utf-8") return { kind: "damaged UTF-16 text" };
  if (bytes.some(isControlByte)) return { kind: kindWithoutSignature(bytes) };
  const body = getBOMEncoding(bytes) ? bytes.subarray(3) : bytes;
  return { text: new TextDecoder("windows-1252").decode(body), guessed: true };
}

/** Drops a Markdown fence around the whole text, but not its line break, so that line numbers stay true. */
export function unfenced(text: string): string {
  const body = text.trim();
  if (body[0] !== "`" && body[0] !== "~") return text;
  const opening = /^(```|~~~)[^\r\n]*(?=[\r\n])/.exec(body);
  if (!opening?.[1] || !body.endsWith(opening[1])) return text;
  let end = body.length;
  while (body[end - 1] === opening[1][0]) end--;
  return text.slice(0, text.length - text.trimStart().length) + body.slice(opening[0].length, end);
}

export const GUESSED_ENCODING = "This file is not valid UTF-8, so it was read as Windows-1252. Save it as UTF-8.";

export const notTextMessage = (kind: string): string =>
  `This file appears to be ${kind}. Save it as plain text (UTF-8).`;

export function readText(bytes: Uint8Array, problems: Problems): TextFile | undefined {
  const decoded = decode(bytes);
  if ("kind" in decoded) {
    return problems.error(
      "not-text",
      notTextMessage(decoded.kind),
      isArchive(decoded.kind) ? { archive: true } : undefined,
    );
  }
  if (decoded.guessed) problems.warn("encoding", GUESSED_ENCODING);
  return new TextFile(unfenced(withoutBom(decoded.text)), problems, bytes.subarray(skipBom(bytes)));
}
