// Stands in for unzip.ts in the pages, where yauzl cannot run. They give no grades, so they do without checksums.
import { strFromU8, strToU8, type UnzipFileInfo, unzipSync } from "fflate";
import { decode } from "../../text/decode.js";
import { MAX_SETTINGS_BYTES } from "../../text/limits.js";
import type { unzipSettings as unzipInNode } from "./unzip.js";

/** Bytes 0x80 to 0xFF of code page 437, which no browser knows. The build takes them from yauzl. */
declare const CP437_HIGH: string;

/** fflate reads a name as Latin-1 unless it is marked as UTF-8, and does not say which it did. */
function recoded(name: string, zipAsLatin1: string): string {
  const asUtf8 = strFromU8(strToU8(name), true);
  if (asUtf8 === name || zipAsLatin1.lastIndexOf(asUtf8) >= 0) return name;
  const raw = strToU8(name, true);
  const decoded = decode(raw);
  if ("text" in decoded && !decoded.guessed) return decoded.text;
  return Array.from(raw, (byte, at) => CP437_HIGH[byte - 0x80] ?? name[at]).join("");
}

export const unzipSettings: typeof unzipInNode = (zip, isWanted, problems) => {
  const zipAsLatin1 = strFromU8(zip, true);
  const pathOf = (name: string) =>
    recoded(name, zipAsLatin1)
      .replaceAll("\\", "/")
      .replace(/^(?:\.\/)+/, "");
  let room = MAX_SETTINGS_BYTES;
  const filter = ({ name, size, originalSize, compression }: UnzipFileInfo) => {
    if (!isWanted(pathOf(name))) return false;
    room -= compression ? originalSize : size;
    if (room < 0) throw new Error("too large");
    return true;
  };
  try {
    return Object.entries(unzipSync(zip, { filter })).map(([name, bytes]) => ({ path: pathOf(name), bytes }));
  } catch {
    return problems.error("bad-zip", "The zip is damaged or too large. Zip the folder again.");
  }
};
