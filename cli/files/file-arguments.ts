// Reads the files, pipes and folders that are named on the command line.

import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { readContent } from "../../lib/challenge/folder/files.js";
import { readSettings } from "../../lib/challenge/levels/settings.js";
import { isReadFromFolder } from "../../lib/formats/system-files.js";
import type { Content } from "../../lib/text/content.js";
import { MAX_SETTINGS_BYTES, MAX_UNZIPPED_BYTES, MIB } from "../../lib/text/limits.js";
import { Problems } from "../../lib/text/problems.js";
import { EXIT, Failure } from "../failure.js";
import { showProblems } from "../terminal/output.js";
import { fileAt, listFolder, readAt, readerOf } from "./local-files.js";

/** The most that is read to hash a stream, since a device may never end. */
const MAX_HASHED_BYTES = MAX_UNZIPPED_BYTES;

/** Reads a pipe or a device. As with a file, it gives only the hash if there are more bytes than the limit. */
export async function readStream(stream: AsyncIterable<Uint8Array>, limit: number, name: string): Promise<Content> {
  const chunks: Uint8Array[] = [];
  const hash = createHash("sha256");
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_HASHED_BYTES) throw overLimit(name, limit);
    chunks.push(chunk);
    if (size > limit) for (const held of chunks.splice(0)) hash.update(held);
  }
  return size > limit ? { sha256: hash.digest("hex") } : Buffer.concat(chunks);
}

export const overLimit = (name: string, limit: number): Failure =>
  new Failure(`too-large: ${name} holds more than the limit of ${limit / MIB} MiB.`);

/** A file named on the command line, where `-` is standard input. */
export async function readArgument(location: string, limit: number): Promise<Content> {
  if (location === "-") return readStream(process.stdin, limit, "Standard input");
  const stats = statSync(location);
  if (stats.isFile() || stats.isDirectory())
    return readContent(fileAt(location), limit, async (_, range) => readAt(location, range));
  // A pipe or a device gives its size as zero, whatever it holds.
  return readStream(createReadStream(location), limit, location);
}

/** Reads a roster or the like that is named on the command line, and shows its problems. An error ends in `refusal`. */
export async function openArgument<Value>(
  location: string,
  refusal: string,
  read: (bytes: Uint8Array, problems: Problems) => Value | undefined,
): Promise<Value> {
  const content = await readArgument(location, MAX_SETTINGS_BYTES);
  if (!(content instanceof Uint8Array)) throw overLimit(location, MAX_SETTINGS_BYTES);
  const problems = new Problems(location);
  const value = read(content, problems);
  showProblems(problems.list());
  if (value === undefined || problems.failed) throw new Failure(refusal, EXIT.invalid);
  return value;
}

/** Settings named on the command line: a file, a zip or a folder. */
export function readSettingsArgument(location: string): Promise<Content> {
  if (location === "-" || !statSync(location).isDirectory()) return readArgument(location, MAX_SETTINGS_BYTES);
  const files = listFolder(location, "/").filter(({ path }) => isReadFromFolder(path));
  return readSettings({ path: "/", files }, readerOf(files));
}
