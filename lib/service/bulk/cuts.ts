import { asBuffer, LINE_FEED } from "../../bulk/lines.js";
import { needsTasks } from "../../bulk/statistics/grouping.js";
import { UnreadablePairs, unpacked } from "../../bulk/unpack.js";
import { MAX_PASS_AT, MIB } from "../../text/limits.js";
import { grouped } from "../../text/wording.js";
import type { Cut } from "../store/messages.js";
import { CHUNK_BYTES, type Upload } from "./upload.js";

/** The size is limited because one worker must read the whole file to cut it into parts. */
const MAX_UPLOAD_BYTES = 8192 * MIB;
/** That worker must also store the unpacked copy. */
const MAX_UNPACKED_BYTES = 2048 * MIB;
export const PART_BYTES = 4 * MIB;
const PART_LINES = 20_000;
/** Parts are shorter with `analyse`, since analysing one level may take seconds. */
const ANALYSED_PART_LINES = 500;
/** One worker must hold the counts of every task, and each line may be another task. */
const MAX_TASK_LINES = 5_000_000;

/** A file's parts, or why it cannot be scored. */
export interface Cuts {
  parts: Cut[];
  /** The keys of the unpacked copy, if the parts are read from one. */
  copy?: string[];
  error?: string;
}

const refused = (error: string): Cuts => ({ parts: [], error });

/** Unpacks an upload and stores the text, since a part cannot be read from the middle of a gzip file. */
async function* storedCopy(upload: Upload, keys: string[]): AsyncGenerator<Uint8Array> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  const flush = async () => {
    if (keys.length * CHUNK_BYTES >= MAX_UNPACKED_BYTES)
      throw new UnreadablePairs(
        `Unpacked, the file is larger than the limit of ${MAX_UNPACKED_BYTES / MIB} MiB. Split it.`,
      );
    const key = upload.keys.unpacked(keys.length);
    await upload.store.put(key, Buffer.from(chunk.subarray(0, filled)));
    keys.push(key);
    filled = 0;
  };
  for await (const bytes of unpacked(upload.read({ start: 0, end: upload.head.size }))) {
    for (let taken = 0; taken < bytes.length; ) {
      const copied = asBuffer(bytes).copy(chunk, filled, taken);
      taken += copied;
      filled += copied;
      if (filled === CHUNK_BYTES) await flush();
    }
    yield bytes;
  }
  if (filled > 0) await flush();
}

/** Cuts a text between lines, and counts them on the way, since an error names its line in the whole file. */
async function partsOf(text: AsyncIterable<Uint8Array>, partLines: number, partBytes: number): Promise<Cut[]> {
  const parts: Cut[] = [];
  let start = 0;
  let firstLine = 1;
  let lines = 0;
  let offset = 0;
  const endPart = (end: number) => {
    parts.push({ number: parts.length, start, end, firstLine });
    start = end;
    firstLine += lines;
    lines = 0;
  };
  for await (const chunk of text) {
    const bytes = asBuffer(chunk);
    for (let end = bytes.indexOf(LINE_FEED) + 1; end > 0; end = bytes.indexOf(LINE_FEED, end) + 1)
      if (++lines === partLines || offset + end - start >= partBytes) endPart(offset + end);
    offset += bytes.length;
  }
  if (start < offset) endPart(offset);
  return parts;
}

export async function cut(upload: Upload, partBytes: number): Promise<Cuts> {
  const { key, size, metadata } = upload.head;
  if (!/\.jsonl?(?:\.gz)?$/.test(key))
    return refused('Its name does not end in ".jsonl" or ".json", with or without ".gz". Rename it.');
  if (size > MAX_UPLOAD_BYTES)
    return refused(`The file is larger than the limit of ${MAX_UPLOAD_BYTES / MIB} MiB. Split it.`);
  if (metadata.levels && !(await upload.levels()))
    return refused('Its "levels" are not stored. Send it with "movejudge score --store".');
  if (upload.options.passAt?.some((k) => !Number.isInteger(k) || k < 1 || k > MAX_PASS_AT))
    return refused(`Its "pass-at" must be whole numbers from 1 to ${MAX_PASS_AT}, with commas between them.`);
  const copy = (await upload.isPacked()) ? [] : undefined;
  const text = copy ? storedCopy(upload, copy) : upload.read({ start: 0, end: size });
  try {
    // Faulty tasks refuse the file once, instead of failing each of its parts.
    await upload.tasks();
    const parts = await partsOf(text, upload.options.analyse ? ANALYSED_PART_LINES : PART_LINES, partBytes);
    if (needsTasks(upload.options) && parts.some(({ firstLine }) => firstLine > MAX_TASK_LINES))
      return refused(`With "pass-at" or "compare", the limit is ${grouped(MAX_TASK_LINES)} lines. Split the file.`);
    return { parts, copy };
  } catch (error) {
    if (error instanceof UnreadablePairs) return refused(error.message);
    throw error;
  }
}
