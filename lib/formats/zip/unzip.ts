import { crc32, inflateRawSync } from "node:zlib";
import { MAX_SETTINGS_BYTES, MAX_ZIP_FILES, MIB } from "../../text/limits.js";
import type { Problems } from "../../text/problems.js";
import { grouped } from "../../text/wording.js";
import type { NamedBytes } from "../folder-document.js";
import { type PackedFile, ZipInMemory } from "./in-memory.js";

const STORED = 0;
const DEFLATED = 8;

/** Throws when the file is damaged, and as soon as it is longer than it says. */
function unpack({ path, entry, packed }: PackedFile): NamedBytes {
  const isPlain = entry.compressionMethod === STORED || packed.length === 0;
  const bytes = isPlain ? packed : inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize + 1 });
  if (bytes.length !== entry.uncompressedSize || crc32(bytes) !== entry.crc32) throw new Error("a file is damaged");
  // A copy, since zlib gives even the smallest file a part of a 16 KiB buffer.
  return { path, bytes: new Uint8Array(bytes) };
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function unzip(zip: Uint8Array, isWanted: (path: string) => boolean, problems: Problems): NamedBytes[] | undefined {
  const limit = `The zip is over the limit of ${MAX_SETTINGS_BYTES / MIB} MiB unpacked or ${grouped(MAX_ZIP_FILES)} files.`;
  const directory = new ZipInMemory(Buffer.from(zip.buffer, zip.byteOffset, zip.length));
  if (directory.count > MAX_ZIP_FILES) return problems.error("too-large", limit);
  const members = [...directory.files()].filter(({ path }) => isWanted(path));
  if (sum(members.map(({ entry }) => entry.uncompressedSize)) > MAX_SETTINGS_BYTES)
    return problems.error("too-large", limit);
  if (sum(members.map(({ packed }) => packed.length)) > zip.length) throw new Error("files overlap");
  if (members.some(({ entry }) => entry.isEncrypted))
    return problems.error("bad-zip", "The zip has a password. Zip the folder again without one.");
  if (members.some(({ entry }) => ![STORED, DEFLATED].includes(entry.compressionMethod)))
    return problems.error("bad-zip", "The zip uses an unusual compression method. Zip the folder again with Deflate.");
  return members.map(unpack);
}

/** The wanted files of zipped settings. It is synchronous, as the library's `evaluate` is. */
export const unzipSettings: typeof unzip = (zip, isWanted, problems) => {
  try {
    return unzip(zip, isWanted, problems);
  } catch {
    return problems.error("bad-zip", "The zip is damaged or cut off. Zip the folder again.");
  }
};
