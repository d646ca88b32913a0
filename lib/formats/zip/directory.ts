import { decode } from "../../text/decode.js";

/** One file of a zip, as the directory at the zip's end lists it. */
export interface ZipMember {
  path: string;
  isEncrypted: boolean;
  method: number;
  checksum: number;
  size: number;
  packed: Uint8Array;
}

const DIRECTORY_END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const ZIP64_FIELD = 1;
const IN_ZIP64_FIELD = 0xffffffff;
const LONGEST_COMMENT = 0xffff;

/**
 * Bytes 0x80 to 0xFF of the format's own code page, in which Windows Explorer writes names.
 * No TextDecoder knows it, and iconv-tiny's would add 88 KB to the page's script.
 */
const CP437_HIGH =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** macOS writes UTF-8 without saying so, and some Windows tools write backslashes. */
function pathOf(name: Uint8Array): string {
  const decoded = decode(name);
  const text =
    "text" in decoded && !decoded.guessed
      ? decoded.text
      : Array.from(name, (byte) => CP437_HIGH[byte - 0x80] ?? String.fromCharCode(byte)).join("");
  return text.replaceAll("\\", "/").replace(/^(?:\.\/)+/, "");
}

/**
 * Reads a zip's directory, the only place where every archiver records true sizes. Throws when it is damaged.
 *
 * It is our own because settings open synchronously and in a browser, which rules out yauzl and zip.js. fflate neither
 * checks nor shows checksums: with one bit flipped in each byte of the zipped sample world in turn, it gave wrong files
 * without an error 2,790 times in 5,718. PizZip is 89 KB, which would add half to the page's script.
 */
export class ZipDirectory {
  readonly count: number;
  readonly #start: number;
  readonly #view: DataView;

  constructor(private readonly zip: Uint8Array) {
    this.#view = new DataView(zip.buffer, zip.byteOffset, zip.length);
    const last = zip.length - 22;
    let end = last;
    while (this.#u32(end) !== DIRECTORY_END) if (last - --end > LONGEST_COMMENT) throw new Error("no directory");
    const end64 = end >= 20 && this.#u32(end - 20) === ZIP64_LOCATOR ? this.#u64(end - 12) : undefined;
    this.count = end64 === undefined ? this.#u16(end + 10) : this.#u64(end64 + 32);
    this.#start = end64 === undefined ? this.#u32(end + 16) : this.#u64(end64 + 48);
  }

  *members(): Generator<ZipMember> {
    let at = this.#start;
    for (let index = 0; index < this.count; index++) {
      if (this.#u32(at) !== DIRECTORY_ENTRY) throw new Error("no directory entry");
      const extras = at + 46 + this.#u16(at + 28);
      const extrasEnd = extras + this.#u16(at + 30);
      const widened = this.#zip64Values(extras, extrasEnd);
      const size = widened(this.#u32(at + 24));
      const packedSize = widened(this.#u32(at + 20));
      const header = widened(this.#u32(at + 42));
      const data = header + 30 + this.#u16(header + 26) + this.#u16(header + 28);
      const name = this.zip.subarray(at + 46, extras);
      // Names have no checksum, but are written twice.
      const nameAgain = this.zip.subarray(header + 30, header + 30 + this.#u16(header + 26));
      const path = pathOf(name);
      if (path !== pathOf(nameAgain)) throw new Error("a name is damaged");
      yield {
        path,
        isEncrypted: (this.#u16(at + 8) & 1) === 1,
        method: this.#u16(at + 10),
        checksum: this.#u32(at + 16),
        size,
        packed: this.zip.subarray(data, data + packedSize),
      };
      at = extrasEnd + this.#u16(at + 32);
    }
    if (this.#u32(at) === DIRECTORY_ENTRY) throw new Error("the count is too low");
  }

  /** Gives the true value of an entry's size, packed size and offset, which must be asked for in that order. */
  #zip64Values(extras: number, extrasEnd: number): (value: number) => number {
    let field = extras;
    while (field < extrasEnd && this.#u16(field) !== ZIP64_FIELD) field += 4 + this.#u16(field + 2);
    let taken = 0;
    return (value) => (value === IN_ZIP64_FIELD && field < extrasEnd ? this.#u64(field + 4 + 8 * taken++) : value);
  }

  #u16(at: number): number {
    return this.#view.getUint16(at, true);
  }

  #u32(at: number): number {
    return this.#view.getUint32(at, true);
  }

  #u64(at: number): number {
    return Number(this.#view.getBigUint64(at, true));
  }
}
