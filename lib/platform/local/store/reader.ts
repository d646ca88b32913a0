import { createHash, hash } from "node:crypto";
import { closeSync, constants, openSync, readSync, type Stats } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import type { ByteRange, ObjectBody } from "../../../service/store/ports.js";
import { ignoreMissing, statsOf, unlessMissing } from "./paths.js";

type Snapshot = Pick<ObjectBody, "size" | "etag" | "bytes">;

export const NO_BYTES: ByteRange = { start: 0, end: 0 };
export const ALL_BYTES: ByteRange = { start: 0, end: Number.POSITIVE_INFINITY };

/** Longer than the coarsest file system's clock tick. Within one tick, a rewrite can leave every time as it was. */
const SETTLING_MS = 2_500;
const MAX_REMEMBERED_FILES = 200_000;
const READ_ONLY = constants.O_RDONLY | constants.O_NOFOLLOW;
const CHUNK_BYTES = 1024 * 1024;

/** Changes whenever the file does. It has the change time, because copying tools put the modification time back. */
export const signatureOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

async function* chunksOf(file: FileHandle, { start, end }: ByteRange): AsyncGenerator<Buffer> {
  for (let position = start; position < end; ) {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
    const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
    if (bytesRead === 0) return;
    yield buffer.subarray(0, bytesRead);
    position += bytesRead;
  }
}

/** One pass, so that the bytes and the hash agree even if the file is being overwritten in place. */
async function scan(file: FileHandle, expectedSize: number, { start, end }: ByteRange): Promise<Snapshot> {
  const hasher = createHash("sha256");
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(file, { start: 0, end: expectedSize })) {
    hasher.update(chunk);
    const part = chunk.subarray(Math.max(0, start - size), Math.max(0, end - size));
    if (part.length > 0) kept.push(part);
    size += chunk.length;
  }
  return { size, etag: hasher.digest("hex"), bytes: Buffer.concat(kept) };
}

export const SMALL_FILE_BYTES = 64 * 1024;
const scratch = Buffer.allocUnsafe(SMALL_FILE_BYTES + 1);

/** Gives undefined if the file has gone, or is no longer small. */
function scanSmall(path: string, { start, end }: ByteRange): Snapshot | undefined {
  const file = unlessMissing(() => openSync(path, READ_ONLY));
  if (file === undefined) return undefined;
  let size = 0;
  try {
    for (let read = -1; read !== 0 && size < scratch.length; size += read)
      read = readSync(file, scratch, size, scratch.length - size, size);
  } finally {
    closeSync(file);
  }
  const whole = scratch.subarray(0, size);
  return size > SMALL_FILE_BYTES
    ? undefined
    : { size, etag: hash("sha256", whole), bytes: Buffer.from(whole.subarray(start, end)) };
}

/** Reads files with the SHA-256 of their content, hashing a file again only if it may have changed. */
export class FolderReader {
  readonly #known = new Map<string, { signature: string; etag: string }>();

  /** Undefined for anything but a regular file. */
  async read(path: string, range: ByteRange): Promise<Snapshot | undefined> {
    const startedAt = Date.now();
    const stats = statsOf(path);
    if (!stats?.isFile()) return undefined;
    const etag = range.end <= range.start && this.#knownEtag(path, stats);
    if (etag) return { size: stats.size, etag, bytes: new Uint8Array() };
    const small = stats.size <= SMALL_FILE_BYTES && scanSmall(path, range);
    if (small) return this.#remember(path, stats, startedAt, small);

    const file = await open(path, READ_ONLY).catch(ignoreMissing);
    try {
      return file && ((await this.#readKnown(path, file, range)) ?? (await this.#readAndHash(path, file, range)));
    } finally {
      await file?.close();
    }
  }

  #knownEtag(path: string, stats: Stats): string | undefined {
    const known = this.#known.get(path);
    return known?.signature === signatureOf(stats) ? known.etag : undefined;
  }

  async #readKnown(path: string, file: FileHandle, { start, end }: ByteRange): Promise<Snapshot | undefined> {
    if (!this.#known.has(path)) return undefined;
    const stats = await file.stat();
    if (!this.#knownEtag(path, stats)) return undefined;
    const { size } = stats;
    const chunks: Buffer[] = [];
    for await (const chunk of chunksOf(file, { start, end: Math.min(end, size) })) chunks.push(chunk);
    const after = await file.stat();
    const etag = signatureOf(after) === signatureOf(stats) && this.#knownEtag(path, after);
    return etag ? { size, etag, bytes: Buffer.concat(chunks) } : undefined;
  }

  async #readAndHash(path: string, file: FileHandle, range: ByteRange): Promise<Snapshot> {
    const startedAt = Date.now();
    const stats = await file.stat();
    return this.#remember(path, stats, startedAt, await scan(file, stats.size, range));
  }

  /** `stats` must be taken before the file is read, so that a change during the read is noticed next time. */
  #remember(path: string, stats: Stats, startedAt: number, snapshot: Snapshot): Snapshot {
    if (this.#known.size >= MAX_REMEMBERED_FILES) this.#known.clear();
    if (startedAt - stats.ctimeMs > SETTLING_MS) {
      this.#known.set(path, { signature: signatureOf(stats), etag: snapshot.etag });
    }
    return snapshot;
  }
}
