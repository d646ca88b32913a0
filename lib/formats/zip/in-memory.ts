import yauzl from "yauzl";
import { decodeName } from "./name.js";

export const DIRECTORY_ENTRY = "PK\x01\x02";
const DIRECTORY_END = "PK\x05\x06";

export interface PackedFile {
  path: string;
  /** A whole entry holds an object for each extra field, and a file may have thousands. */
  entry: Pick<yauzl.Entry, "compressionMethod" | "uncompressedSize" | "crc32"> & { isEncrypted: boolean };
  packed: Buffer;
}

/** The class is made here, as otherwise every run would load yauzl to extend it. */
function sourceOf(bytes: Buffer): yauzl.RandomAccessReader {
  return new (class extends yauzl.RandomAccessReader {
    override read(buffer: Buffer, offset: number, length: number, position: number, done: (error: null) => void) {
      bytes.copy(buffer.fill(0, offset, offset + length), offset, position, position + length);
      done(null);
    }
  })();
}

/** The answer to a call that gives it before returning. Throws when there is none. */
function atOnce<T>(call: (done: (error: Error | null, value: T) => void) => void): T {
  let answer: T | undefined;
  call((error, value) => {
    if (!error) answer = value;
  });
  if (answer === undefined) throw new Error("the zip is damaged");
  return answer;
}

/** yauzl refuses a zip that does not end just where its comment does, as when a transfer has padded it. */
function statedLength(bytes: Buffer): number {
  const end = bytes.lastIndexOf(DIRECTORY_END, -22);
  return end + 22 + bytes.readUInt16LE(end + 20);
}

/**
 * yauzl without waiting, for settings: it calls back as soon as its source does. Throws when the zip is damaged.
 *
 * Of the synchronous readers, fflate neither checks nor shows checksums (2,790 of 5,718 flipped bits in the zipped
 * sample world gave wrong files without an error), and adm-zip and PizZip would add 37 and 89 KB to each Lambda.
 */
export class ZipInMemory {
  readonly #zip: yauzl.ZipFile;

  constructor(private readonly bytes: Buffer) {
    const options = { lazyEntries: true, decodeStrings: false, validateEntrySizes: false, autoClose: false };
    this.#zip = atOnce((done) => yauzl.fromRandomAccessReader(sourceOf(bytes), statedLength(bytes), options, done));
    // An error shows as an entry that does not come.
    this.#zip.on("error", () => {});
  }

  get count(): number {
    return this.#zip.entryCount;
  }

  *files(): Generator<PackedFile> {
    for (let index = 0; index < this.count; index++) yield this.#nextFile();
    const next = Number(this.#zip.readEntryCursor);
    if (this.bytes.toString("latin1", next, next + 4) === DIRECTORY_ENTRY) throw new Error("the count is too low");
  }

  #nextFile(): PackedFile {
    const entry = atOnce<yauzl.Entry>((done) => this.#zip.once("entry", (found) => done(null, found)).readEntry());
    const header = atOnce<yauzl.LocalFileHeader>((done) => this.#zip.readLocalFileHeader(entry, done));
    const path = decodeName(entry.fileNameRaw);
    // Names have no checksum, but are written twice.
    if (path !== decodeName(header.fileName)) throw new Error("a name is damaged");
    const { compressionMethod, compressedSize, uncompressedSize, crc32 } = entry;
    const packed = this.bytes.subarray(header.fileDataStart, header.fileDataStart + compressedSize);
    return { path, packed, entry: { compressionMethod, uncompressedSize, crc32, isEncrypted: entry.isEncrypted() } };
  }
}
