import type { GradeChange } from "../lib/challenge/compare.js";
import { clutterReason, isZipName, splitAtZip } from "../lib/challenge/paths.js";
import type { Standings } from "../lib/challenge/standings.js";
import type { Explained } from "../lib/challenge/status.js";
import type { Tally } from "../lib/challenge/tally.js";
import { counted, grouped, printable } from "../lib/input/wording.js";
import { paint, say } from "./terminal.js";

const MAX_LISTED = 10;

/** Files without a report, other than those that nobody would expect to have one. */
export function sayUnscored(files: readonly Explained[]): void {
  // A zip that did not open may hold a whole class, so it must not fall off the end of the list.
  const weight = ({ path }: Explained) => (isZipName(path) ? 1 + Number(splitAtZip(path).inner === undefined) : 0);
  const notable = files.filter(({ path }) => !clutterReason(path)).sort((a, b) => weight(b) - weight(a));
  for (const { path, reason } of notable.slice(0, MAX_LISTED)) say(printable(`  ${path}: ${reason}`));
  if (notable.length > MAX_LISTED) say(`  and ${grouped(notable.length - MAX_LISTED)} more, which status.json lists`);
}

export function saySummary({ entries, skipped, failed }: Tally, { rows }: Standings): void {
  const unmatched = skipped.filter(({ sender }) => sender).length;
  const counts = {
    invalid: entries.filter(({ summary }) => summary.status !== "scored").length,
    late: entries.filter(({ sender }) => sender.late).length,
    unmatched,
    skipped: skipped.length - unmatched,
    ...(failed.length > 0 && { failed: failed.length }),
  };
  const details = Object.entries(counts).map(([label, count]) => `${grouped(count)} ${label}`);
  const graded = `Graded ${counted(entries.length, "entry", "entries")} from ${counted(rows.length, "entrant")}`;
  say(`${paint(graded, "1")}: ${details.join(", ")}.`);
  sayUnscored(skipped);
}

export function sayChanges(changes: readonly GradeChange[]): void {
  const arrow = ({ before, after }: { before?: number; after?: number }) => `${before ?? "none"} -> ${after ?? "none"}`;
  say(changes.length === 0 ? "No grade changed." : `${counted(changes.length, "grade")} changed:`);
  for (const change of changes) {
    const { name, entrant } = change.subject;
    const levels = change.levels.map((level) => `${level.subject} ${arrow(level)}`).join(", ");
    say(printable(`  ${name}${name === entrant ? "" : ` (${entrant})`}: ${arrow(change)}${levels && ` (${levels})`}`));
  }
}
