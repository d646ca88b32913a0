import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { pMapIterable } from "p-map";
import { linesOf } from "../../lib/bulk/lines.js";
import { errorLine, type PairOptions } from "../../lib/bulk/scorer.js";
import type { Cuts } from "../../lib/service/bulk/cuts.js";
import { type BulkSummary, partsAmong } from "../../lib/service/bulk/settle.js";
import { inputOf, outputOf, summaryOf, Upload, uploadPairs } from "../../lib/service/bulk/upload.js";
import { readJson } from "../../lib/service/store/json.js";
import type { Dependencies } from "../../lib/service/store/ports.js";
import { MAX_UNZIPPED_BYTES } from "../../lib/text/limits.js";
import { counted } from "../../lib/text/wording.js";
import { EXIT, Failure } from "../failure.js";
import { readStream } from "../files/file-arguments.js";
import { pollsWithin, scoreIfNobodyElseDoes } from "../store/await-results.js";
import { complain, warn } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";

interface Pairs {
  location: string;
  chunks: AsyncIterable<Uint8Array>;
  options: PairOptions;
  minutes: number;
}

/** A new name each time, so that two people's `pairs.jsonl` never meet. */
function nameFor(location: string): string {
  const stem = /^\w[\w-]{0,59}/.exec(basename(location))?.[0] ?? "pairs";
  return `${stem}-${randomBytes(6).toString("hex")}`;
}

async function awaitSummary(deps: Dependencies, name: string, minutes: number): Promise<BulkSummary> {
  const { store } = deps;
  const bar = progressBar("Scoring", "{value}/{total} parts");
  const inputHash = (await Upload.find(store, name))?.inputHash;
  try {
    for await (const _ of pollsWithin(minutes)) {
      await scoreIfNobodyElseDoes(deps, inputOf(name));
      const summary = await readJson<BulkSummary>(store, summaryOf(name));
      const upload = await Upload.find(store, name);
      if (!upload || upload.inputHash !== inputHash)
        throw new Failure(`${inputOf(name)} was replaced or deleted while it was being scored.`);
      if (summary) return summary;
      if (!process.stderr.isTTY) continue;
      const cuts = bar.isActive ? undefined : await readJson<Cuts>(store, upload.keys.cuts);
      if (cuts) bar.start(cuts.parts.length, 0);
      bar.update(partsAmong(await store.list(outputOf(name))).length);
    }
  } finally {
    bar.stop();
  }
  throw new Failure(
    `${inputOf(name)} is stored, but no results came within ${minutes} minutes. Check that the service is running.`,
  );
}

/** Uploads the pairs, waits, and writes the parts in order. The lines of a failed part each get an error. */
export async function scoreInService(
  deps: Dependencies,
  { location, chunks, options, minutes }: Pairs,
  write: (bytes: Uint8Array) => Promise<void>,
): Promise<BulkSummary> {
  const name = nameFor(location);
  // Above this limit `readStream` throws, so the result is always the bytes.
  const input = (await readStream(chunks, MAX_UNZIPPED_BYTES, location)) as Buffer;
  await uploadPairs(deps.store, name, input, options);
  const summary = await awaitSummary(deps, name, minutes);
  if (summary.error) throw new Failure(summary.error, EXIT.invalid);
  const parts = [...summary.parts, ...summary.failed].sort((a, b) => a.number - b.number);
  const fetchPart = async (part: (typeof parts)[number] & { file?: string; etag?: string }) => {
    if (!part.file) {
      const lines = linesOf({ bytes: input.subarray(part.start, part.end), firstLine: part.firstLine });
      return Buffer.from(
        Array.from(lines, (line) => errorLine(line, "The service failed to score this line's part.")).join(""),
      );
    }
    const body = await deps.store.get(outputOf(name) + part.file);
    if (!body || body.etag !== part.etag) throw new Failure(`${outputOf(name)} changed while it was being fetched.`);
    return body.bytes;
  };
  for await (const bytes of pMapIterable(parts, fetchPart, { concurrency: 4 })) await write(bytes);
  complain(`The results are also in the store, under ${outputOf(name)}, until ${inputOf(name)} is deleted.`);
  if (summary.failed.length > 0)
    warn(
      `The service failed on ${counted(summary.failed.length, "part")}, whose lines are not counted. Its logs say why.`,
    );
  return summary;
}
