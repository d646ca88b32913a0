import { isUtf8 } from "node:buffer";
import { promisify } from "node:util";
import yauzl from "yauzl";
import { MAX_ZIP_BYTES, MIB } from "../../text/limits.js";
import { ZipAllowance } from "./allowance.js";
import { DIRECTORY_ENTRY } from "./in-memory.js";
import { memberOf, type ZipMember } from "./member.js";
import { decodeName } from "./name.js";
import { type ReadRange, SourceFailure, ZipSource } from "./source.js";

const UNICODE_NAME_FIELD = 0x7075;

export interface Zip {
  /** By name. Of two with one name the later counts, as when a zip is unpacked. */
  members: Map<string, ZipMember>;
  /** A name for each member that a later one replaced. */
  replaced: string[];
  /** Why it could not be opened, in which case it has no members. */
  fault?: string;
}

export const unopened = (fault: string): Zip => ({ members: new Map(), replaced: [], fault });

/** In Japanese and Chinese code pages, the second byte of a character may be that of a backslash. */
function withoutFalseSeparators(name: Buffer): Buffer {
  const mend = (characters: string) => characters.replaceAll("\\", "_");
  return Buffer.from(name.toString("latin1").replace(/(?:[\x81-\xfe][\x40-\xfe]){2,}/g, mend), "latin1");
}

function nameOf({ fileNameRaw, extraFields }: yauzl.Entry): string {
  // A second, Unicode name is honoured only beside the very bytes that it was made for.
  const isKept = isUtf8(fileNameRaw) || extraFields.some(({ id }) => id === UNICODE_NAME_FIELD);
  return decodeName(isKept ? fileNameRaw : withoutFalseSeparators(fileNameRaw), extraFields);
}

function tooLarge(limit: string, share: number): Zip {
  const reason = share < 1 ? ", its share of what the zip around it may hold" : "";
  return unopened(`too-large: this zip is over the limit of ${limit}${reason}. Split it, or leave large files out.`);
}

/** Whether entries follow the last one that the zip counts, as when a count without Zip64 wraps at 65,536. */
async function holdsMore(zip: yauzl.ZipFile, source: ZipSource): Promise<boolean> {
  const next = Buffer.alloc(DIRECTORY_ENTRY.length);
  await promisify(source.read.bind(source))(next, 0, next.length, Number(zip.readEntryCursor));
  return next.toString("latin1") === DIRECTORY_ENTRY;
}

async function readDirectory(zip: yauzl.ZipFile, source: ZipSource, share: number): Promise<Zip> {
  const allowance = new ZipAllowance(zip.fileSize, share);
  const opened: Zip = { members: new Map(), replaced: [] };
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    const isFolder = name === "" || name.endsWith("/");
    const passed = isFolder ? allowance.addFolder() : allowance.addFile(entry);
    if (passed) return tooLarge(passed, share);
    if (isFolder) continue;
    if (opened.members.has(name)) opened.replaced.push(name);
    opened.members.set(name, memberOf(zip, entry));
  }
  if (await holdsMore(zip, source))
    return unopened("This zip holds more files than it counts. Zip it again, or split it.");
  return opened.members.size > 0 ? opened : unopened("This zip holds no files.");
}

/** Reads a zip's directory, by range. `share` is the part of the limits that it may use. */
export async function openZip(size: number, read: ReadRange, share = 1): Promise<Zip> {
  if (size > MAX_ZIP_BYTES) return tooLarge(`${MAX_ZIP_BYTES / MIB} MiB`, 1);
  try {
    // yauzl would refuse the whole zip for one unsafe name, so names are decoded here and checked with all other paths.
    const options = { decodeStrings: false, autoClose: false };
    const source = new ZipSource(size, read);
    return await readDirectory(await yauzl.fromRandomAccessReaderPromise(source, size, options), source, share);
  } catch (error) {
    if (error instanceof SourceFailure) throw error.cause;
    return unopened("This is not a zip, or it is damaged or cut off. Download or zip it again.");
  }
}
