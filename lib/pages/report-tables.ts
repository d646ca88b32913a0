// The class report's files and entrants, in their short form.

import { parseDownloadName } from "../challenge/entries/download-names.js";
import { isUnmatched, type Skipped } from "../challenge/entries/inventory.js";
import { MADE_BY_TOOLS } from "../challenge/entries/placement.js";
import { NO_ANSWER } from "../challenge/entries/repositories.js";
import { membersOf, type Sender } from "../challenge/entries/senders.js";
import type { Results } from "../challenge/exports/results.js";
import { earnings } from "../challenge/exports/tables.js";
import { clutterReason, isZipName } from "../challenge/folder/paths.js";
import { timeOfEntry, verdictOn } from "../challenge/marking/attempts.js";
import type { Mark } from "../challenge/marking/mark.js";
import { everyRow, markIn } from "../challenge/marking/rows.js";
import type { Tally } from "../challenge/marking/tally.js";
import type { EntrantRow, FileResult, FileResultKind, FileRow, ReportData } from "./report-data.js";

/** Keeps one of each value, and gives its number. */
class Distinct<Value> {
  readonly values: Value[] = [];
  readonly #numbers = new Map<string, number>();

  numberOf(value: Value): number {
    const key = JSON.stringify(value);
    const known = this.#numbers.get(key);
    if (known !== undefined) return known;
    this.#numbers.set(key, this.values.length);
    return this.values.push(value) - 1;
  }
}

const KINDS = { scored: "lost", "invalid-moves": "invalid", "invalid-settings": "unplayed" } as const;

/**
 * Classifies a skipped file. It is clutter only if recognised as such, since even a file without a sender may be work.
 */
function kindOf(file: Skipped): FileResultKind {
  const { path, reason, isWaitingForLevel, isGradedElsewhere } = file;
  if (isWaitingForLevel) return "waiting";
  if (isUnmatched(file)) return "unmatched";
  const uploadedAs = (part: string) => parseDownloadName(part)?.original ?? "";
  const isClutter = clutterReason(path) ?? path.split("/").some((part) => clutterReason(uploadedAs(part)));
  return isClutter || isGradedElsewhere || reason === NO_ANSWER || reason === MADE_BY_TOOLS ? "clutter" : "unmatched";
}

function filesOf(
  tally: Tally,
  { config, ranking, status, isLate }: Results,
): Pick<ReportData, "files" | "fileResults"> {
  // A folder that brings its own settings has no row in the standings to link to.
  const entrantsOf = (sender?: Sender): FileRow[1] =>
    !sender || tally.hasOwnSettings ? [] : sender.group ? membersOf(sender) : sender.entrant;
  const fileResults = new Distinct<FileResult>();
  const earned = earnings(ranking);
  const files = tally.entries.map((entry): FileRow => {
    const { path, sender, level, summary } = entry;
    const { status, steps, score, runs, draws, unreadable: isUnreadable } = summary;
    const { won, outcome, message } = verdictOn(entry, tally.hasOwnSettings ? undefined : config);
    const kind = won ? "won" : KINDS[status];
    const late = isLate(entry) || undefined;
    const time = timeOfEntry(entry);
    const result = fileResults.numberOf({
      kind,
      message,
      level,
      outcome,
      steps,
      score,
      runs,
      isProgram: draws && true,
      earned: earned.get(entry),
      late,
      isUnreadable,
    });
    return time ? [path, entrantsOf(sender), result, time] : [path, entrantsOf(sender), result];
  });
  const reasons = new Map(status.failed.map(({ path, reason }) => [path, reason]));
  for (const { path, sender, level } of tally.failed)
    files.push([
      path,
      entrantsOf(sender),
      fileResults.numberOf({ kind: "failed", message: reasons.get(path) ?? "", level }),
    ]);
  for (const file of tally.skipped) {
    const { path, sender, reason: message } = file;
    const kind = kindOf(file);
    const isUnreadable = (kind === "unmatched" && isZipName(path)) || undefined;
    files.push([
      path,
      entrantsOf(sender),
      fileResults.numberOf({ kind, message, late: isLate(file) || undefined, isUnreadable }),
    ]);
  }
  return { files, fileResults: fileResults.values };
}

function entrantsIn({ entries }: Tally, { standings }: Results): Pick<ReportData, "entrants" | "marks"> {
  const numbers = new Map<string | undefined, number>();
  for (const [index, { path }] of entries.entries()) numbers.set(path, index);
  const distinct = new Distinct<Mark>();
  const entrants = everyRow(standings).map((row): EntrantRow => {
    const { entrant, name, rank, points, steps, score, late, unmatched, withheld, status, note } = row;
    const marks: number[] = [];
    for (const { id } of standings.levels) {
      const mark = markIn(row, id);
      marks.push(mark ? distinct.numberOf({ ...mark, entry: undefined }) : -1, numbers.get(mark?.entry) ?? -1);
    }
    const isOrdinary = name === entrant && !late && !unmatched && !withheld && !status && score === undefined;
    const short: EntrantRow = [entrant, rank, points, steps, marks];
    if (!isOrdinary) short.push({ name, score, late, unmatched, withheld, status, note });
    return short;
  });
  return { entrants, marks: distinct.values };
}

export const reportTables = (tally: Tally, results: Results) => ({
  ...filesOf(tally, results),
  ...entrantsIn(tally, results),
});
