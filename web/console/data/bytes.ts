import { isFormula } from "../../../lib/formats/csv/write.js";
import { decode } from "../../../lib/text/decode.js";

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Nothing for a binary file. */
export function textIn(bytes: Uint8Array): string | undefined {
  const decoded = decode(bytes);
  return "text" in decoded ? decoded.text : undefined;
}

export const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

export const bytesOfFile = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

/** `randomUUID` exists only under HTTPS. */
export const newSecret = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const cellOf = (text: string): string => `"${isFormula(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;

/** The command line's writer needs Node. */
export const csvOf = (rows: string[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(cellOf).join(",")}\r\n`).join("")}`;
