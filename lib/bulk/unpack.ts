import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { kindByOpening, kindBySignature } from "../text/binary-kinds.js";
import { encodingOf } from "../text/decode.js";
import { ListSplitter, opensList } from "./json-list.js";
import { LINE_FEED } from "./lines.js";

/** A file of pairs that cannot be read any further. */
export class UnreadablePairs extends Error {
  override name = "UnreadablePairs";
}

type Chunks = AsyncIterable<Uint8Array>;

/** As many as tell one kind of file from another. */
export const OPENING_BYTES = 16;

const UTF16 = "UTF-16 text";
const LIST = "a JSON list";

/** What a file is, if its opening shows that it is not lines of UTF-8. */
export function otherKindOf(opening: Uint8Array): string | undefined {
  if (encodingOf(opening) !== "utf-8") return kindBySignature(opening) ?? UTF16;
  return opensList(opening) ? LIST : kindByOpening(opening);
}

/** A stream's opening, and the whole stream. It does not wait beyond the first line. */
async function peek(chunks: Chunks): Promise<[Buffer, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let opening = Buffer.alloc(0);
  while (opening.length < OPENING_BYTES && !opening.includes(LINE_FEED)) {
    const { done, value } = await iterator.next();
    if (done) break;
    opening = Buffer.concat([opening, value]);
  }
  async function* whole() {
    yield opening;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [opening.subarray(0, OPENING_BYTES), whole()];
}

async function* gunzipped(chunks: Chunks): Chunks {
  try {
    yield* pipeline(chunks, createGunzip({ chunkSize: 256 * 1024 }), () => undefined);
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).code?.startsWith("Z_")) throw cause;
    throw new UnreadablePairs("The gzip file is damaged or cut off, so it was not read to its end.", { cause });
  }
}

async function* recoded(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

async function* itemsAsLines(chunks: Chunks): Chunks {
  const list = new ListSplitter();
  for await (const chunk of chunks) yield list.linesIn(chunk);
  if (list.isCutOff)
    throw new UnreadablePairs(
      "The JSON list is cut off or has an unclosed quote or bracket, so it was not read to its end.",
    );
}

/** A file of pairs as lines of UTF-8, whether it is that, a JSON list, gzipped, or the UTF-16 that PowerShell writes. */
export async function* unpacked(chunks: Chunks, mayBeGzip = true): Chunks {
  const [opening, whole] = await peek(chunks);
  const kind = otherKindOf(opening);
  if (mayBeGzip && opening[0] === 0x1f && opening[1] === 0x8b) yield* unpacked(gunzipped(whole), false);
  else if (kind === UTF16) yield* unpacked(recoded(whole, encodingOf(opening)), false);
  else if (kind === LIST) yield* itemsAsLines(whole);
  else if (kind) throw new UnreadablePairs(`This file appears to be ${kind}. Save it as JSON lines, in UTF-8.`);
  else yield* whole;
}
