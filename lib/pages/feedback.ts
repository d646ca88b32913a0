// An entrant's own page: their points, why, and what to learn from each level.

import { basename } from "node:path/posix";
import { type Entry, type Inventory, isUnmatched, type Skipped } from "../challenge/entries/inventory.js";
import { byEntrant, type Sender } from "../challenge/entries/senders.js";
import type { Results } from "../challenge/exports/results.js";
import { pointsPossible } from "../challenge/exports/tables.js";
import { gameOfLevel } from "../challenge/levels/levels.js";
import { isWin } from "../challenge/marking/attempts.js";
import { markIn } from "../challenge/marking/rows.js";
import type { Ranked } from "../challenge/marking/standings.js";
import type { Tally } from "../challenge/marking/tally.js";
import { scaled } from "../lms/gradebook.js";
import { feedbackOnEntry, problemsToShow, type Replaying } from "./feedback-report.js";
import { renderPage } from "./html.js";
import type { AttemptFeedback, FeedbackData, LevelFeedback } from "./replay-data.js";
import { type Listed, listedName } from "./report-data.js";

export interface Grading extends Replaying {
  inventory: Inventory;
  tally: Tally;
  results: Results;
  /** What the gradebook knows of each entrant, if one was given. */
  listed?: Listed[];
  /** The gradebook's maximum, under `--scale`. */
  scaledTo?: number;
}

/** One entrant's marks and files. `failed` has the paths of all the entries that could not be scored. */
interface Work {
  ranked: Ranked;
  entries: readonly Entry[];
  failed: ReadonlySet<string>;
}

/** The files that answer a level, as marking saw them, and then those that could not be scored. */
function attemptsOn(
  id: string,
  { view, reportOf, results }: Grading,
  { ranked, entries, failed }: Work,
): AttemptFeedback[] {
  const scored = ranked.earned.filter(([{ level }]) => level === id);
  const unscored = entries.filter(({ level, path }) => level === id && failed.has(path));
  // Even which attempt counts would tell something of the results.
  if (view.feedbackOn(id) === "none")
    return [...scored.map(([entry]) => entry), ...unscored].map(({ path }) => ({ file: basename(path) }));
  const told = scored.map(([attempt, earned]): AttemptFeedback => {
    const about = { file: basename(attempt.path), isLate: results.isLate(attempt) || undefined };
    const { status } = attempt.summary;
    if (status === "invalid-settings") return { ...about, state: "unscored" };
    const counts = attempt.path === markIn(ranked.row, id)?.entry;
    if (status === "scored") return counts ? { ...about, state: "counts" } : { ...about, state: "valid", earned };
    const entry = counts ? undefined : entries.find(({ path }) => path === attempt.path);
    const report = entry && view.report(id, reportOf(entry));
    return { ...about, state: "invalid", problems: report && problemsToShow(report, entry, view).slice(0, 1) };
  });
  return [...told, ...unscored.map(({ path }): AttemptFeedback => ({ file: basename(path), state: "unscored" }))];
}

async function levelsFor(grading: Grading, work: Work): Promise<LevelFeedback[]> {
  const levels: LevelFeedback[] = [];
  for (const { id, points: maxPoints, practice } of grading.results.standings.levels) {
    const mark = markIn(work.ranked.row, id);
    const entry = work.entries.find(({ path }) => path === mark?.entry);
    const told = grading.view.feedbackOn(id) !== "none" && {
      mark: { points: mark?.points ?? 0, why: mark?.why, override: mark?.override },
      ...(entry && (await feedbackOnEntry(grading, entry))),
    };
    levels.push({ id, maxPoints, isPractice: practice, attempts: attemptsOn(id, grading, work), ...told });
  }
  return levels;
}

function totalOf(grading: Grading, { row, earned, withholdReasons }: Ranked, listed?: Listed): FeedbackData["total"] {
  const { config, results, scaledTo } = grading;
  const maxPoints = pointsPossible(results.standings);
  const wins = earned.filter(
    ([entry]) =>
      entry.path === markIn(row, entry.level)?.entry &&
      !config.levels.get(entry.level)?.practice &&
      isWin(entry, config),
  );
  const isInGradebook = withholdReasons.length === 0 && listed?.names.length && !listed.isExcused;
  return {
    points: row.points,
    maxPoints,
    won: wins.length,
    scaled:
      scaledTo && isInGradebook ? { points: scaled(row.points, maxPoints, grading), maxPoints: scaledTo } : undefined,
  };
}

/** Hides why a file waits for its level, since that reason is for the organiser and may quote the level. */
const unplayedFile = (file: Skipped) => ({
  file: basename(file.path),
  reason: isUnmatched(file) ? file.reason : "Its level cannot be played yet, through no fault of this file.",
});

/** Whether the files surely come from one person. If not, the page must not show them. */
function isOnePerson(senders: readonly Sender[]): boolean {
  const downloaded = senders.filter(({ lms }) => lms);
  return new Set(downloaded.map(({ name }) => name)).size < 2 && !senders.every(({ otherId }) => otherId);
}

const holdsLevel = (replay: LevelFeedback["replay"]): boolean =>
  replay !== undefined && ("draws" in replay ? replay.draws : [replay]).some((each) => "settings" in each);

/** Makes each entrant's page, in the order of the files so that each zip is opened once. */
export async function* feedbackPages(
  assets: string,
  grading: Grading,
): AsyncGenerator<{ entrant: string; html: string }> {
  const { challenge, inventory, tally, results, view } = grading;
  const entriesOf = byEntrant(inventory.entries);
  const skippedOf = byEntrant(inventory.skipped);
  const ranking = new Map<string | undefined, Ranked>(results.ranking.map((ranked) => [ranked.row.entrant, ranked]));
  const gradebook = new Map(grading.listed?.flatMap((listed) => (listed.isAbsent ? [] : [[listed.entrant, listed]])));
  const failed = new Set(tally.failed.map(({ path }) => path));
  const games = new Map((await challenge.openLevels()).map((level) => [level.id, gameOfLevel(level)]));
  for (const id of new Set([...entriesOf.keys(), ...ranking.keys()])) {
    const ranked = ranking.get(id) as Ranked;
    const { entrant, name } = ranked.row;
    const entries = entriesOf.get(entrant) ?? [];
    const skipped = skippedOf.get(entrant) ?? [];
    const listed = gradebook.get(entrant);
    const isWithheld = ranked.withholdReasons.length > 0;
    const isSure = !isWithheld || isOnePerson([...entries, ...skipped].flatMap(({ sender }) => sender ?? []));
    const data: FeedbackData = {
      view: "feedback",
      title: results.standings.title,
      name: isSure ? listedName(name, listed?.names) : entrant,
      total: isSure && view.feedback !== "none" ? totalOf(grading, ranked, listed) : undefined,
      isWithheld,
      levels: isSure ? await levelsFor(grading, { ranked, entries, failed }) : [],
      unplayed: isSure ? skipped.map(unplayedFile) : [],
    };
    // Only replayed games' plug-ins are included, since a plug-in's code could give away a hidden level.
    const played = new Set(data.levels.flatMap(({ id, replay }) => (holdsLevel(replay) && games.get(id)) || []));
    yield { entrant, html: renderPage(assets, data, [...played]).html };
  }
}
