import pMap from "p-map";
import type { ArchiveListing } from "../../challenge/entries/archive.js";
import type { Entry } from "../../challenge/entries/inventory.js";
import type { ChallengeFile } from "../../challenge/folder/files.js";
import { REPORT_JSON } from "../../challenge/folder/paths.js";
import { type Summary, summarise } from "../../challenge/marking/summary.js";
import { MIB } from "../../text/limits.js";
import type { Problem } from "../../text/problems.js";
import { noteNameOf, reasonOfFailure } from "../store/failure-notes.js";
import { digestOf, failuresOf, reportsOf } from "../store/keys.js";
import { knownSummaries, type Ledger, type StampedTally } from "../store/ledger.js";
import { ReportFiles } from "../store/report-files.js";
import { readSheets } from "../store/sheets.js";
import type { StoredChallenge } from "../store/stored-challenge.js";

export interface Census {
  /** Only entries whose reports carry the current stamp. */
  tally: StampedTally;
  pending: Entry[];
  levelProblems: Problem[];
  archives: Record<string, ArchiveListing>;
  /** Whether another count would at once find more. */
  isCutShort: boolean;
}

type StampedEntry = Entry & { stamp: string };

/** After this many outdated reports a rescore is plainly under way, and reading on would only cost money. */
const MAX_OUTDATED_READS = 100;

/** What one count has time for. More are needed only when a large ledger is lost. */
const MAX_READS = 20_000;

/** A page of a listing costs as much as twelve looks, and covers the reports of 500 entries. */
const ENTRIES_LISTED_FOR_THE_PRICE_OF_A_LOOK = 40;

/** Pages come one after another, so a longer listing is slower than all the looks that a count may take. */
const MAX_ENTRIES_LISTED = 60_000;

/** The sizes of reports by key, among them those of the `wanted` entries that have one. */
async function reportSizes(
  { store, name }: StoredChallenge,
  wanted: Entry[],
  total: number,
): Promise<Map<string, number>> {
  const look = ({ path }: Entry) => store.head(reportsOf(name) + path + REPORT_JSON);
  const areFew = wanted.length * ENTRIES_LISTED_FOR_THE_PRICE_OF_A_LOOK < total || total > MAX_ENTRIES_LISTED;
  const found = await (areFew ? pMap(wanted, look, { concurrency: 32 }) : store.list(reportsOf(name)));
  return new Map(found.flatMap((report) => (report ? [[report.key, report.size]] : [])));
}

/** Adds to `summaries` those of the entries' reports that are current. */
async function readSummaries(
  challenge: StoredChallenge,
  entries: StampedEntry[],
  sizes: Map<string, number>,
  failures: Set<string>,
  summaries: Map<string, Summary>,
) {
  const { name } = challenge;
  const sizeOf = ({ path }: Entry) => sizes.get(reportsOf(name) + path + REPORT_JSON) ?? 0;
  let outdated = 0;
  const read = async ({ path, stamp }: StampedEntry) => {
    if (outdated >= MAX_OUTDATED_READS) return;
    const found = await new ReportFiles(challenge, name, path).read(stamp);
    if (found) summaries.set(stamp, summarise(found));
    else if (!failures.has(noteNameOf(stamp))) outdated++;
  };
  const small = entries.filter((entry) => sizeOf(entry) > 0 && sizeOf(entry) <= MIB);
  await pMap(small, read, { concurrency: 32 });
  for (const entry of entries) if (sizeOf(entry) > MIB) await read(entry);
}

/** Finds out how far the scoring of a listed challenge has come, reading only the reports that no ledger or sheet has. */
export async function takeCensus(challenge: StoredChallenge, ledger: Ledger): Promise<Census> {
  const archives: Census["archives"] = {};
  const listArchive = async (file: ChallengeFile) => {
    const version = digestOf(JSON.stringify([file.path, file.etag]));
    archives[version] = ledger.archives[version] ?? (await (await challenge.archive(file)).list());
    return archives[version];
  };
  const inventory = await challenge.inventory({ list: listArchive });
  const entries: StampedEntry[] = [];
  for (const entry of inventory.entries) entries.push({ ...entry, stamp: await challenge.stampOf(entry) });

  const summaries = knownSummaries(ledger);
  await readSheets(challenge.store, challenge.name, summaries);
  const unknown = entries.filter(({ stamp }) => !summaries.has(stamp));
  const notes = unknown.length > 0 ? await challenge.store.list(failuresOf(challenge.name)) : [];
  const failures = new Set(notes.map(({ key }) => key.slice(failuresOf(challenge.name).length)));
  const wanted = unknown.slice(0, MAX_READS);
  if (wanted.length > 0)
    await readSummaries(challenge, wanted, await reportSizes(challenge, wanted, entries.length), failures, summaries);
  const isCutShort =
    unknown.length > MAX_READS && wanted.filter(({ stamp }) => summaries.has(stamp)).length > MAX_READS / 2;

  const tally: StampedTally = { levels: [], entries: [], skipped: inventory.skipped, failed: [] };
  const census: Census = { tally, pending: [], levelProblems: [], archives, isCutShort };
  for (const id of challenge.levelIds) {
    const { game, valid, problems } = await challenge.level(id);
    tally.levels.push({ id, game, valid });
    census.levelProblems.push(...problems);
  }
  const failed = entries.filter(({ stamp }) => !summaries.has(stamp) && failures.has(noteNameOf(stamp)));
  const explain = async ({ file: _, stamp, ...placed }: StampedEntry) => ({
    ...placed,
    reason: await reasonOfFailure(challenge.store, challenge.name, stamp),
  });
  tally.failed = await pMap(failed, explain, { concurrency: 32 });
  for (const entry of entries) {
    const { file: _, stamp, ...placed } = entry;
    const summary = summaries.get(stamp);
    if (summary) tally.entries.push({ ...placed, summary, stamp });
    else if (!failures.has(noteNameOf(stamp))) census.pending.push(entry);
  }
  return census;
}
