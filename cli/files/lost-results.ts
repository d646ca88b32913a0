import { readFileSync } from "node:fs";
import type { Inventory } from "../../lib/challenge/entries/inventory.js";
import { membersOf } from "../../lib/challenge/entries/senders.js";
import { entryPathOf, FILLED_GRADEBOOK } from "../../lib/challenge/folder/paths.js";
import { everyRow } from "../../lib/challenge/marking/rows.js";
import { quotedList } from "../../lib/challenge/marking/withholding/shared.js";
import { identityOf } from "../../lib/text/identity.js";
import { Failure } from "../failure.js";

/** Only `--agent` writes a file under entries/ that is not a report. */
const PROGRAM_ANSWER = /^entries\/([^/]+)\/[^/]+(?<!\.report)\.txt$/;

export const wouldLose = (root: string, what: string, remedy?: string): Failure =>
  new Failure(
    `${root} holds ${what}, which would be lost, so it was left as it is. ${remedy ? `${remedy}, choose` : "Choose"} another folder, or delete this one first.`,
  );

/** What the files in an output folder were made from. */
export interface Origin {
  /** A description of the files, such as `the results of "lab"`. */
  source?: string;
  /** The batches that were named on the command line, as the starts of their files' paths. */
  batches?: readonly string[];
}

/** The names that are found in the stale paths and in none of the new ones. */
function vanished(
  nameIn: (path: string) => string | undefined,
  stale: readonly string[],
  paths: Iterable<string>,
): string[] {
  const names = new Set(stale.flatMap((path) => nameIn(path) ?? []));
  if (names.size > 0) for (const path of paths) names.delete(nameIn(path) ?? "");
  return [...names];
}

const batchOf = (path: string, { batches }: Origin): string | undefined =>
  batches?.find((batch) => path.startsWith(batch))?.split("/")[1];

/**
 * Refuses to delete results that came from a command-line argument, which is easily forgotten the next time. The
 * results of files removed from the challenge folder are deleted, unless no entry at all is left.
 */
export function checkNothingIsLost(
  root: string,
  earlier: Origin,
  stale: readonly string[],
  paths: Iterable<string>,
): void {
  const batches = vanished((path) => batchOf(path, earlier), stale, paths);
  if (batches.length > 0)
    throw wouldLose(root, `the results of ${quotedList(batches, "and")}`, "Name each batch again");
  const programs = vanished((path) => PROGRAM_ANSWER.exec(path)?.[1], stale, paths);
  if (programs.length > 0) throw wouldLose(root, `the answers of the program of ${quotedList(programs, "and")}`);
  if (stale.includes(FILLED_GRADEBOOK)) throw wouldLose(root, FILLED_GRADEBOOK, "Give --gradebook again");
  if (vanished((path) => entryPathOf(path) && "reports", stale, paths).length > 0)
    throw wouldLose(root, "the results of entries that are all gone", "Name their batch again");
}

function earlierRows(root: string) {
  try {
    return everyRow(JSON.parse(readFileSync(`${root}/standings.json`, "utf8")));
  } catch {
    return [];
  }
}

/**
 * Refuses to drop entrants when a batch is replaced: a second download has the same name, but may hold only latecomers.
 * Entrants whose files were taken out of the challenge folder may go, and the sentence that is returned names them.
 */
export function checkNobodyIsLost(root: string, earlier: Origin, { entries, skipped }: Inventory): string | undefined {
  const rows = earlierRows(root);
  if (rows.length === 0) return undefined;
  const files = [...entries, ...skipped];
  const paths = new Set(files.map(({ path }) => path));
  const present = new Set(files.flatMap(({ sender }) => (sender ? membersOf(sender).map(identityOf) : [])));
  const goneFiles = ({ levels }: (typeof rows)[number]) =>
    Object.values(levels).flatMap(({ entry }) => (entry === undefined || paths.has(entry) ? [] : entry));
  const gone = rows.filter((row) => !present.has(identityOf(row.entrant)) && goneFiles(row).length > 0);
  const lost = gone.filter((row) => goneFiles(row).some((path) => batchOf(path, earlier)));
  const names = (of: typeof rows) => of.map(({ name }) => name);
  if (lost.length > 0)
    throw wouldLose(root, `the grades of ${quotedList(names(lost), "and")}`, "Name their batch as well");
  return gone.length > 0
    ? `Removed the results of ${quotedList(names(gone), "and")}, whose files are gone.`
    : undefined;
}
