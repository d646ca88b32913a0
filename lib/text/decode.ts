import { isArchive, kindBySignature, kindWithZeroBytes } from "./binary-kinds.js";
import type { Problems } from "./problems.js";
import { TextFile } from "./text-file.js";

/** Bytes 0x80 to 0x9F. Some Node releases decode "windows-1252" as Latin-1, so TextDecoder cannot be trusted with it. */
const WINDOWS_1252_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Node 20 fails on the UTF-16 of the largest moves file when it is given all at once. */
const BYTES_AT_ONCE = 1 << 22;

function decodePiece(bytes: Uint8Array): string {
  const units = new Uint16Array(bytes);
  for (let index = 0; index < units.length; index++) {
    const byte = units[index] as number;
    if (byte >= 0x80 && byte < 0xa0) units[index] = WINDOWS_1252_HIGH.charCodeAt(byte - 0x80);
  }
  return new TextDecoder("utf-16le").decode(units);
}

function decodeWindows1252(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) text += decodePiece(bytes.subarray(at, at + BYTES_AT_ONCE));
  return text;
}

function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : undefined;
}

function tryDecode(decoder: TextDecoder, bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

const isControlByte = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 26);

/** The text of a file in any encoding that people save, or what the file appears to be instead. */
export function decode(bytes: Uint8Array): { text: string; guessed: boolean } | { kind: string } {
  const kind = kindBySignature(bytes);
  if (kind) return { kind };
  const order = utf16Order(bytes);
  if (order) {
    const text = tryDecode(new TextDecoder(order, { fatal: true }), bytes);
    return text === undefined || text.includes("\0") ? { kind: "damaged UTF-16 text" } : { text, guessed: false };
  }
  if (bytes.includes(0)) return { kind: kindWithZeroBytes(bytes) };
  const text = tryDecode(utf8, bytes);
  if (text !== undefined) return { text, guessed: false };
  if (bytes.some(isControlByte)) return { kind: "a binary file" };
  return { text: decodeWindows1252(bytes).replace(/^ï»¿/, ""), guessed: true };
}

/** Drops a Markdown fence around the whole text, but not its line break, so that line numbers stay true. */
export function unfenced(text: string): string {
  const body = text.trim();
  const opening = /^(```|~~~)[^\r\n]*(?=[\r\n])/.exec(body);
  if (!opening?.[1] || !body.endsWith(opening[1])) return text;
  let end = body.length;
  while (body[end - 1] === opening[1][0]) end--;
  return text.slice(0, text.length - text.trimStart().length) + body.slice(opening[0].length, end);
}

export function readText(bytes: Uint8Array, problems: Problems): TextFile | undefined {
  const decoded = decode(bytes);
  if ("kind" in decoded) {
    const message = `This file appears to be ${decoded.kind}. Save it as plain text (UTF-8).`;
    return problems.error("not-text", message, isArchive(decoded.kind) ? { archive: true } : undefined);
  }
  if (decoded.guessed) {
    problems.warn("encoding", "This file is not valid UTF-8, so it was read as Windows-1252. Save it as UTF-8.");
  }
  // An editor that did not recognise a byte-order mark leaves a second one behind the first.
  return new TextFile(unfenced(decoded.text.replace(/^\ufeff+/, "")), problems);
}
