import type { ArchiveListing } from "../../challenge/entries/archive.js";
import { versionsOf } from "../../challenge/folder/files.js";
import type { Summary } from "../../challenge/marking/summary.js";
import type { ScoredEntry, Tally } from "../../challenge/marking/tally.js";
import type { StoredFolder } from "../store/inbox.js";
import { putJson, readJson } from "../store/json.js";
import { digestOf, ledgerOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";

export interface StampedTally extends Tally {
  entries: (ScoredEntry & { stamp: string })[];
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
}

const EMPTY_LEDGER: Ledger = {
  format: 1,
  tally: { levels: [], entries: [], skipped: [], failed: [] },
  waiting: {},
  archives: {},
};

/** Tells one state of a whole challenge folder from any other. */
export const fingerprintOf = ({ files, marker }: StoredFolder): string =>
  digestOf(JSON.stringify([marker, versionsOf(files)]));

export async function readLedger(store: Store, challenge: string): Promise<Ledger> {
  const ledger = await readJson<Ledger>(store, ledgerOf(challenge));
  return ledger?.format === EMPTY_LEDGER.format ? ledger : EMPTY_LEDGER;
}

export async function writeLedger(store: Store, challenge: string, ledger: Ledger, before: Ledger): Promise<void> {
  const text = JSON.stringify(ledger);
  if (text !== JSON.stringify(before)) await putJson(store, ledgerOf(challenge), text);
}
