import type { CopyGroup } from "../../lib/challenge/copies/finder.js";
import { isUnmatched } from "../../lib/challenge/entries/inventory.js";
import { NO_ANSWER } from "../../lib/challenge/entries/repositories.js";
import type { GradeChange } from "../../lib/challenge/exports/compare.js";
import type { Explained } from "../../lib/challenge/exports/status.js";
import { clutterReason, isZipName, SIMILAR_TABLE, splitAtZip } from "../../lib/challenge/folder/paths.js";
import type { LateTest } from "../../lib/challenge/marking/lateness.js";
import { everyRow } from "../../lib/challenge/marking/rows.js";
import type { Row, Standings } from "../../lib/challenge/marking/standings.js";
import type { Tally } from "../../lib/challenge/marking/tally.js";
import type { Status } from "../../lib/engine/report/report.js";
import { groupBy } from "../../lib/text/collections.js";
import { counted, grouped, printable } from "../../lib/text/wording.js";
import { paint, say } from "./output.js";

const MAX_LISTED = 10;

export const labelOf = ({ name, entrant }: Pick<Row, "name" | "entrant">): string =>
  name === entrant ? name : `${name} (${entrant})`;

function sayRest(total: number): void {
  if (total > MAX_LISTED) say(`  and ${grouped(total - MAX_LISTED)} more, which status.json lists`);
}

/** Files without a report, other than those that nobody would expect to have one. */
export function sayUnscored(files: readonly Explained[]): void {
  // A zip that did not open may hold a whole class, so it must not fall off the end of the list.
  const weight = ({ path }: Explained) => (isZipName(path) ? 1 + Number(splitAtZip(path).inner === undefined) : 0);
  const notable = files
    .filter(({ path, reason }) => reason !== NO_ANSWER && !clutterReason(path))
    .sort((a, b) => weight(b) - weight(a));
  for (const { path, reason } of notable.slice(0, MAX_LISTED)) say(printable(`  ${path}: ${reason}`));
  sayRest(notable.length);
}

/** Lists the withheld grades, grouping the entrants who have the same reason. */
function sayWithheld(rows: Standings["rows"]): void {
  const held = rows.filter(({ withheld }) => withheld);
  if (held.length === 0) return;
  say(paint(`Withheld ${counted(held.length, "grade")} from the gradebooks:`, ["bold", "yellow"]));
  const withholdReasons = held.flatMap(
    (row) => row.withheld?.map((withholdReason) => ({ row, ...withholdReason })) ?? [],
  );
  const causes = [...groupBy(withholdReasons, ({ why, remedy }) => why + remedy).values()];
  for (const sharing of causes.slice(0, MAX_LISTED)) {
    const names = sharing.slice(0, MAX_LISTED).map(({ row }) => labelOf(row));
    const others = sharing.length > MAX_LISTED ? ` and ${grouped(sharing.length - MAX_LISTED)} more` : "";
    say(printable(`  ${names.join(", ")}${others}: ${sharing[0]?.why}`));
    say(printable(`    ${sharing[0]?.remedy}`));
  }
  sayRest(causes.length);
}

export function saySummary(tally: Tally, standings: Standings, isLate: LateTest): void {
  const { entries, skipped, failed, hasOwnSettings } = tally;
  const withStatus = (status: Status) => entries.filter(({ summary }) => summary.status === status).length;
  const unmatched = skipped.filter(isUnmatched).length;
  const blocked = skipped.filter(({ isWaitingForLevel }) => isWaitingForLevel).length;
  const unplayed = blocked + withStatus("invalid-settings");
  const counts = {
    invalid: withStatus("invalid-moves"),
    late: entries.filter(isLate).length,
    unmatched,
    skipped: skipped.length - unmatched - blocked,
    ...(unplayed > 0 && { "waiting for their level to be mended": unplayed }),
    ...(failed.length > 0 && { failed: failed.length }),
  };
  const details = Object.entries(counts).map(([label, count]) => `${grouped(count)} ${label}`);
  const { rows, unranked } = standings;
  const senders = counted(rows.length, "entrant") + (unranked ? ` and ${grouped(unranked.length)} unranked` : "");
  const source = hasOwnSettings ? "on their folders' settings" : `from ${senders}`;
  const graded = `Graded ${counted(entries.length, "entry", "entries")} ${source}`;
  say(`${paint(graded, "bold")}: ${details.join(", ")}.`);
  sayUnscored(skipped.filter(({ isWaitingForLevel }) => !isWaitingForLevel));
  sayWithheld(everyRow(standings));
}

export function sayCopies({ length }: readonly CopyGroup[]): void {
  if (length > 0)
    say(`${SIMILAR_TABLE} lists ${counted(length, "group")} of entrants whose moves match. No grade depends on it.`);
}

export function sayChanges(changes: readonly GradeChange[]): void {
  const arrow = ({ before, after }: { before?: number; after?: number }) => `${before ?? "none"} -> ${after ?? "none"}`;
  say(changes.length === 0 ? "No grade changed." : `${counted(changes.length, "grade")} changed:`);
  for (const change of changes) {
    const levels = change.levels.map((level) => `${level.subject} ${arrow(level)}`).join(", ");
    say(printable(`  ${labelOf(change.subject)}: ${arrow(change)}${levels && ` (${levels})`}`));
  }
}
