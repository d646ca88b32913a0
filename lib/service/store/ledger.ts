import type { ArchiveListing } from "../../challenge/entries/archive.js";
import { versionsOf } from "../../challenge/folder/files.js";
import type { Summary } from "../../challenge/marking/summary.js";
import type { ScoredEntry, Tally } from "../../challenge/marking/tally.js";
import type { StoredFolder } from "./inbox.js";
import { putJson } from "./json.js";
import { digestOf, ledgerOf } from "./keys.js";
import type { Store } from "./ports.js";

export type CountedEntry = ScoredEntry & { stamp: string };

export interface StampedTally extends Tally {
  entries: CountedEntry[];
}

/** What `standings` remembers of a challenge. All of it can be worked out again from the inbox and the reports. */
export interface Ledger {
  format: 1;
  /** What the published standings were made from. */
  tally: StampedTally;
  /** By stamp: reports that have been read, but wait for the rest of their rescore before they are counted. */
  waiting: Record<string, Summary>;
  /** The files in each zip, by the digest of its path and ETag. */
  archives: Record<string, ArchiveListing>;
  pending?: number;
  /** Of the games that it was made with. */
  rules?: string;
  /** Of everything else in it. */
  digest?: string;
}

export const EMPTY_LEDGER: Ledger = {
  format: 1,
  tally: { levels: [], entries: [], skipped: [], failed: [] },
  waiting: {},
  archives: {},
};

/** Tells one state of a whole challenge folder from any other. */
export const fingerprintOf = ({ files, marker }: StoredFolder): string =>
  digestOf(JSON.stringify([marker, versionsOf(files)]));

export const knownSummaries = ({ tally, waiting }: Ledger): Map<string, Summary> =>
  new Map([...tally.entries.map(({ stamp, summary }) => [stamp, summary] as const), ...Object.entries(waiting)]);

const DIGEST_FIELD = /^\{"digest":"(\w{64})",/;

/** The first release wrote no digest, so there the shape must do. */
function isWhole(text: string, { format, tally, waiting, archives }: Ledger): boolean {
  const [field, digest] = DIGEST_FIELD.exec(text) ?? [];
  if (field) return digestOf(text.slice(field.length)) === digest;
  const areEntriesWhole = tally.entries.every(({ path, sender, summary }) => path && sender.entrant && summary.status);
  const lists = [tally.levels, tally.skipped, tally.failed];
  return format === 1 && areEntriesWhole && lists.every(Array.isArray) && Boolean(waiting && archives);
}

/** Nothing if it is damaged. */
export function parseLedger(bytes: Uint8Array): Ledger | undefined {
  try {
    const text = new TextDecoder().decode(bytes);
    const ledger: Ledger = JSON.parse(text);
    return isWhole(text, ledger) ? ledger : undefined;
  } catch {
    return undefined;
  }
}

export async function readLedger(store: Store, challenge: string): Promise<Ledger> {
  const body = await store.get(ledgerOf(challenge));
  return (body && parseLedger(body.bytes)) ?? EMPTY_LEDGER;
}

export async function writeLedger(store: Store, challenge: string, ledger: Ledger, before: Ledger): Promise<void> {
  const rest = JSON.stringify({ ...ledger, digest: undefined }).slice(1);
  const digest = digestOf(rest);
  if (digest !== before.digest) await putJson(store, ledgerOf(challenge), `{"digest":"${digest}",${rest}`);
}
