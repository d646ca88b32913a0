// Node 20's own TextDecoder reads Windows-1252 as Latin-1.
import { TextDecoder as AnyDecoder, getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { isArchive, kindBySignature, kindWithoutSignature } from "./binary-kinds.js";
import type { Problems } from "./problems.js";
import { TextFile } from "./text-file.js";

const isControlByte = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 26);

/** Nearly every file is UTF-8, and a run that meets no other need not load the library. */
const UTF8 = new TextDecoder("utf-8", { fatal: true });

function textIfSound(bytes: Uint8Array, decoder: typeof UTF8): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** The text of a file in any encoding that people save, or what the file appears to be instead. */
export function decode(bytes: Uint8Array): { text: string; guessed: boolean } | { kind: string } {
  const kind = kindBySignature(bytes);
  if (kind) return { kind };
  const asUtf8 = textIfSound(bytes, UTF8);
  const encoding = (asUtf8 === undefined && getBOMEncoding(bytes)) || "utf-8";
  const text = encoding === "utf-8" ? asUtf8 : textIfSound(bytes, new AnyDecoder(encoding, { fatal: true }));
  if (text !== undefined && !text.includes("\0")) return { text, guessed: false };
  if (encoding !== "utf-8") return { kind: "damaged UTF-16 text" };
  if (bytes.some(isControlByte)) return { kind: kindWithoutSignature(bytes) };
  return { text: new AnyDecoder("windows-1252").decode(bytes).replace(/^ï»¿/, ""), guessed: true };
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
  const text = unfenced(decoded.text[0] === "\ufeff" ? decoded.text.replace(/^\ufeff+/, "") : decoded.text);
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return new TextFile(text, problems, hasMark ? bytes.subarray(3) : bytes);
}
