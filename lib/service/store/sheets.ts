// A sheet has the summaries of one job, so that a count need not read a report for each. Under its stamp, a summary
// stays true for good.
import pMap from "p-map";
import type { Summary } from "../../challenge/marking/summary.js";
import { readDerived, writeDerived } from "./derived.js";
import { besideLedger, digestOf, SHEETS } from "./keys.js";
import type { Store } from "./ports.js";

export type Sheet = [stamp: string, summary: Summary][];

/** A write costs as much as about this many reads. */
export const LEAST_WORTH_A_SHEET = 12;

const AT_ONCE = { concurrency: 48 };

export async function writeSheet(store: Store, challenge: string, sheet: Sheet): Promise<void> {
  if (sheet.length < LEAST_WORTH_A_SHEET) return;
  await writeDerived(store, besideLedger(challenge, SHEETS + digestOf(JSON.stringify(sheet))), sheet);
}

export const listSheets = async (store: Store, challenge: string): Promise<string[]> =>
  (await store.list(besideLedger(challenge, SHEETS))).map(({ key }) => key);

/** Adds every sheet to `summaries`. */
export async function readSheets(store: Store, challenge: string, summaries: Map<string, Summary>): Promise<void> {
  const add = async (key: string) => {
    for (const [stamp, summary] of (await readDerived<Sheet>(store, key)) ?? []) summaries.set(stamp, summary);
  };
  await pMap(await listSheets(store, challenge), add, AT_ONCE);
}

export const dropSheets = (store: Store, keys: string[]): Promise<unknown> =>
  pMap(keys, (key) => store.delete(key), AT_ONCE);
