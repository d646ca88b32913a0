import { createHash } from "node:crypto";
import { type BigIntStats, constants } from "node:fs";
import { type FileHandle, lstat, open } from "node:fs/promises";
import type { ByteRange, ObjectBody } from "../../../service/store/ports.js";
import { ignoreMissing } from "./paths.js";

type Snapshot = Pick<ObjectBody, "size" | "etag" | "bytes">;

export const NO_BYTES: ByteRange = { start: 0, end: 0 };
export const ALL_BYTES: ByteRange = { start: 0, end: Number.POSITIVE_INFINITY };

/** Longer than the coarsest file system's clock tick. Within one tick, a rewrite can leave every time as it was. */
const SETTLING_MS = 2_500;
const MAX_REMEMBERED_FILES = 200_000;
const CHUNK_BYTES = 1024 * 1024;

/** The change time is here because copying tools put the modification time back. */
const signatureOf = ({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string => `${ino} ${size} ${mtimeNs} ${ctimeNs}`;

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
  const hash = createHash("sha256");
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(file, { start: 0, end: expectedSize })) {
    hash.update(chunk);
    const part = chunk.subarray(Math.max(0, start - size), Math.max(0, end - size));
    if (part.length > 0) kept.push(part);
    size += chunk.length;
  }
  return { size, etag: hash.digest("hex"), bytes: Buffer.concat(kept) };
}

/** Reads files with the SHA-256 of their content, hashing a file again only if it may have changed. */
export class FolderReader {
  readonly #known = new Map<string, { signature: string; etag: string }>();

  /** Undefined for anything but a regular file. */
  async read(path: string, range: ByteRange): Promise<Snapshot | undefined> {
    const stats = await lstat(path, { bigint: true }).catch(ignoreMissing);
    if (!stats?.isFile()) return undefined;
    const etag = range.end <= range.start && this.#knownEtag(path, stats);
    if (etag) return { size: Number(stats.size), etag, bytes: new Uint8Array() };

    const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW).catch(ignoreMissing);
    try {
      return file && ((await this.#readKnown(path, file, range)) ?? (await this.#readAndHash(path, file, range)));
    } finally {
      await file?.close();
    }
  }

  #knownEtag(path: string, stats: BigIntStats): string | undefined {
    const known = this.#known.get(path);
    return known?.signature === signatureOf(stats) ? known.etag : undefined;
  }

  async #readKnown(path: string, file: FileHandle, { start, end }: ByteRange): Promise<Snapshot | undefined> {
    if (!this.#known.has(path)) return undefined;
    const stats = await file.stat({ bigint: true });
    if (!this.#knownEtag(path, stats)) return undefined;
    const size = Number(stats.size);
    const chunks: Buffer[] = [];
    for await (const chunk of chunksOf(file, { start, end: Math.min(end, size) })) chunks.push(chunk);
    const after = await file.stat({ bigint: true });
    const etag = signatureOf(after) === signatureOf(stats) && this.#knownEtag(path, after);
    return etag ? { size, etag, bytes: Buffer.concat(chunks) } : undefined;
  }

  async #readAndHash(path: string, file: FileHandle, range: ByteRange): Promise<Snapshot> {
    const startedAt = Date.now();
    const stats = await file.stat({ bigint: true });
    const snapshot = await scan(file, Number(stats.size), range);
    if (this.#known.size >= MAX_REMEMBERED_FILES) this.#known.clear();
    if (startedAt - Number(stats.ctimeMs) > SETTLING_MS) {
      this.#known.set(path, { signature: signatureOf(stats), etag: snapshot.etag });
    }
    return snapshot;
  }
}
