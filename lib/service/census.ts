import pMap from "p-map";
import { type ArchiveListing, readSubmitted } from "../challenge/archive.js";
import type { ChallengeFile } from "../challenge/files.js";
import { type Entry, takeInventory } from "../challenge/inventory.js";
import { REPORT_JSON } from "../challenge/paths.js";
import { type Summary, summarise } from "../challenge/summary.js";
import { MIB } from "../input/limits.js";
import type { Problem } from "../input/problems.js";
import type { Inbox, Listing } from "./inbox.js";
import { digestOf, failuresOf, reportsOf } from "./keys.js";
import type { Ledger, StampedTally } from "./ledger.js";
import { ReportFiles } from "./report-files.js";
import { Stamps } from "./stamps.js";
import { warmArchive, warmLevel } from "./warm.js";

export interface Census {
  /** Only entries whose reports carry the current stamp. */
  tally: StampedTally;
  pending: Entry[];
  levelProblems: Problem[];
  archives: Record<string, ArchiveListing>;
}

type StampedEntry = Entry & { stamp: string };

/** After this many outdated reports a rescore is plainly under way, and reading on would only cost money. */
const MAX_OUTDATED_READS = 100;

/** A page of a listing costs as much as twelve looks, and covers the reports of 500 entries. */
const ENTRIES_LISTED_FOR_THE_PRICE_OF_A_LOOK = 40;

/** The sizes of reports by key, among them those of the `wanted` entries that have one. */
async function reportSizes({ store, challenge }: Inbox, wanted: Entry[], total: number): Promise<Map<string, number>> {
  const look = ({ path }: Entry) => store.head(reportsOf(challenge) + path + REPORT_JSON);
  const areFew = wanted.length * ENTRIES_LISTED_FOR_THE_PRICE_OF_A_LOOK < total;
  const found = await (areFew ? pMap(wanted, look, { concurrency: 32 }) : store.list(reportsOf(challenge)));
  return new Map(found.flatMap((report) => (report ? [[report.key, report.size]] : [])));
}

/** Adds to `summaries` those of the entries' reports that are current. */
async function readSummaries(
  inbox: Inbox,
  entries: StampedEntry[],
  sizes: Map<string, number>,
  failures: Set<string>,
  summaries: Map<string, Summary>,
) {
  const { store, challenge } = inbox;
  const sizeOf = ({ path }: Entry) => sizes.get(reportsOf(challenge) + path + REPORT_JSON) ?? 0;
  let outdated = 0;
  const read = async ({ path, stamp }: StampedEntry) => {
    if (outdated >= MAX_OUTDATED_READS) return;
    const found = await new ReportFiles(store, challenge, path).read(stamp);
    if (found) summaries.set(stamp, summarise(found.report, found.receivedAt));
    else if (!failures.has(stamp)) outdated++;
  };
  await pMap(
    entries.filter((entry) => sizeOf(entry) > 0 && sizeOf(entry) <= MIB),
    read,
    { concurrency: 32 },
  );
  await pMap(
    entries.filter((entry) => sizeOf(entry) > MIB),
    read,
    { concurrency: 1 },
  );
}

/** Finds out how far the scoring of a listed challenge has come, reading only the reports that the ledger lacks. */
export async function takeCensus(inbox: Inbox, listing: Listing, ledger: Ledger): Promise<Census> {
  const stamps = new Stamps(listing);
  const archives: Census["archives"] = {};
  const listArchive = async (file: ChallengeFile) => {
    const version = digestOf(JSON.stringify([file.path, file.etag]));
    archives[version] = ledger.archives[version] ?? (await (await warmArchive(inbox, file)).list());
    return archives[version];
  };
  const inventory = await takeInventory(listing.files, stamps.placer, listArchive, (submitted) =>
    readSubmitted(submitted, inbox.read, (zip) => warmArchive(inbox, zip)),
  );
  const entries = inventory.entries.map((entry) => ({ ...entry, stamp: stamps.ofEntry(entry) }));

  const counted = ledger.tally.entries.map(({ stamp, summary }): [string, Summary] => [stamp, summary]);
  const summaries = new Map([...counted, ...Object.entries(ledger.waiting)]);
  const unknown = entries.filter(({ stamp }) => !summaries.has(stamp));
  const notes = unknown.length > 0 ? await inbox.store.list(failuresOf(inbox.challenge)) : [];
  const failures = new Set(notes.map(({ key }) => key.slice(failuresOf(inbox.challenge).length)));
  if (unknown.length > 0)
    await readSummaries(inbox, unknown, await reportSizes(inbox, unknown, entries.length), failures, summaries);

  const tally: StampedTally = { levels: [], entries: [], skipped: inventory.skipped, failed: [] };
  const census: Census = { tally, pending: [], levelProblems: [], archives };
  for (const files of stamps.levels) {
    const { id, game, valid, problems } = await warmLevel(inbox, stamps, files);
    tally.levels.push({ id, game, valid });
    census.levelProblems.push(...problems);
  }
  for (const entry of entries) {
    const { file: _, stamp, ...placed } = entry;
    const summary = summaries.get(stamp);
    if (summary) tally.entries.push({ ...placed, summary, stamp });
    else if (failures.has(stamp)) tally.failed.push(placed);
    else census.pending.push(entry);
  }
  return census;
}
