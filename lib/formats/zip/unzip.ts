import { crc32 } from "@exodus/bytes/crc.js";
import { Inflate } from "fflate";
import { MAX_SETTINGS_BYTES, MAX_ZIP_FILES, MIB } from "../../text/limits.js";
import type { Problems } from "../../text/problems.js";
import { grouped } from "../../text/wording.js";
import type { NamedBytes } from "../folder-document.js";
import { ZipDirectory, type ZipMember } from "./directory.js";

const STORED = 0;
const DEFLATED = 8;

/** Deflate can grow a thousandfold, so a file is fed in pieces small enough to stop in time. */
const PIECE = 4096;

/** Throws when the file is longer than it says. */
function inflate({ packed, size }: ZipMember): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += PIECE)
    stream.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
  return bytes.subarray(0, filled);
}

function unpack(member: ZipMember): NamedBytes {
  const bytes = member.method === STORED ? member.packed : inflate(member);
  if (bytes.length !== member.size || crc32(bytes) !== member.checksum) throw new Error("a file is damaged");
  return { path: member.path, bytes };
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function unzip(zip: Uint8Array, isWanted: (path: string) => boolean, problems: Problems): NamedBytes[] | undefined {
  const limit = `The zip is over the limit of ${MAX_SETTINGS_BYTES / MIB} MiB unpacked or ${grouped(MAX_ZIP_FILES)} files.`;
  const directory = new ZipDirectory(zip);
  if (directory.count > MAX_ZIP_FILES) return problems.error("too-large", limit);
  const members = [...directory.members()].filter(({ path }) => isWanted(path));
  if (sum(members.map(({ size }) => size)) > MAX_SETTINGS_BYTES) return problems.error("too-large", limit);
  if (sum(members.map(({ packed }) => packed.length)) > zip.length) throw new Error("files overlap");
  if (members.some(({ isEncrypted }) => isEncrypted))
    return problems.error("bad-zip", "The zip has a password. Zip the folder again without one.");
  if (members.some(({ method }) => method !== STORED && method !== DEFLATED))
    return problems.error("bad-zip", "The zip uses an unusual compression method. Zip the folder again with Deflate.");
  return members.map(unpack);
}

/** The wanted files of zipped settings. It is synchronous and runs in a browser, unlike the reader of entries' zips. */
export function unzipSettings(
  zip: Uint8Array,
  isWanted: (path: string) => boolean,
  problems: Problems,
): NamedBytes[] | undefined {
  try {
    return unzip(zip, isWanted, problems);
  } catch {
    return problems.error("bad-zip", "The zip is damaged or cut off. Zip the folder again.");
  }
}
