import type { Config } from "../../lib/challenge/config/config.js";
import { pointsPossible } from "../../lib/challenge/exports/tables.js";
import type { Ranked, Standings } from "../../lib/challenge/marking/standings.js";
import type { Tally } from "../../lib/challenge/marking/tally.js";
import { numberIn } from "../../lib/formats/csv/cells.js";
import { moodleReturns } from "../../lib/lms/feedback-paths.js";
import { type FilledGradebook, fillGradebook } from "../../lib/lms/fill-gradebook.js";
import { type Gradebook, type GradebookOptions, idsOf, openGradebook } from "../../lib/lms/gradebook.js";
import { matchRows } from "../../lib/lms/match-rows.js";
import { readWorksheetTimes, timesInWorksheet, withTimes } from "../../lib/lms/times.js";
import type { Listed } from "../../lib/pages/report-data.js";
import type { Problems } from "../../lib/text/problems.js";
import { counted, printable, quote } from "../../lib/text/wording.js";
import { openArgument } from "../files/file-arguments.js";
import { say } from "../terminal/output.js";

function sayGradebook(book: FilledGradebook, standings: Standings, location: string, isScaled?: boolean): void {
  say(printable(`Filled in ${counted(book.filled, "grade")} under ${quote(book.heading)} in ${location}.`));
  if (book.otherMaximum) {
    const maximum = printable(book.otherMaximum);
    const outcome = isScaled ? "The grades are scaled to it." : "The grades are not scaled.";
    say(`  That column is out of ${maximum}, but the levels are worth ${pointsPossible(standings)}. ${outcome}`);
  }
  const groups = {
    "Sent nothing": book.sentNothing,
    Excused: book.excused,
    "Not in the gradebook": book.notListed,
  };
  for (const [label, names] of Object.entries(groups))
    if (names.length > 0) say(printable(`  ${label}: ${names.join("; ")}`));
}

const MOODLE_BOX = "Allow updating records that have been modified more recently in Moodle than in the spreadsheet";

/** What the gradebook says of each person. An uncertain match gives no name, as the row may be somebody else's. */
function listedIn(book: Gradebook, ranking: readonly Ranked[]): Listed[] {
  const matches = matchRows(book, ranking);
  const matched = new Set(matches.flatMap(({ students }) => students));
  const entrants = matches.flatMap(({ ranked, students, withholdReason }) =>
    withholdReason
      ? []
      : {
          entrant: ranked.row.entrant,
          names: students.map(({ label }) => label),
          accounts: students.map(({ accounts }) => accounts),
          isExcused: (students.length > 0 && students.every(({ excused }) => excused)) || undefined,
        },
  );
  const absent = book.students.filter((student) => !matched.has(student));
  return [
    ...entrants,
    ...absent.map(({ id, label, accounts, excused }) => ({
      entrant: id,
      names: [label],
      accounts: [accounts],
      isAbsent: true,
      isExcused: excused || undefined,
    })),
  ];
}

/**
 * Checks that the gradebook's maximum equals the levels' points, since grades would otherwise be on the wrong scale.
 */
function checkMaximum({ heading, maximum }: Gradebook, { levels }: Config, problems: Problems): void {
  const maxPoints = [...levels.values()].reduce((sum, { points }) => sum + points, 0);
  if (levels.size === 0 || Math.abs((numberIn(maximum) ?? maxPoints) - maxPoints) < 0.005) return;
  const finding = `${quote(heading)} is out of ${maximum}, but the levels are worth ${Number(maxPoints.toFixed(4))}.`;
  problems.error("other-maximum", `${finding} Give --scale to scale the points to it, or --no-scale to keep them.`);
}

/** The gradebook named on the command line. */
export async function openGradebookArgument(
  location: string,
  config: Config,
  options: GradebookOptions & { times?: string },
) {
  const { book, times, problems } = await openArgument(location, "Nothing was graded.", (bytes, problems) => {
    const book = openGradebook(bytes, config.title, options, problems);
    if (book && options.scale === undefined) checkMaximum(book, config, problems);
    const times = book && options.times === undefined ? readWorksheetTimes(book, config, problems) : new Map();
    return book && { book, times, problems };
  });
  return {
    ids: idsOf(book),
    excusedIds: new Set(book.students.flatMap(({ id, excused }) => (excused ? id : []))),
    scaledTo: book.scaledTo,
    timed: (tally: Tally) => withTimes(tally, timesInWorksheet(book, times, tally, config), problems),
    fill(ranking: readonly Ranked[], standings: Standings) {
      const filled = fillGradebook(book, ranking, standings, config.extensions);
      const sayFilled = (output: string) => {
        sayGradebook(filled, standings, output, options.scale);
        if (book.lms === "moodle") say(`  To replace grades that you imported before, tick "${MOODLE_BOX}".`);
      };
      return {
        text: filled.text,
        withheld: filled.withheld,
        listed: listedIn(book, ranking),
        returns: book.lms === "moodle" ? moodleReturns(book, ranking) : undefined,
        say: sayFilled,
      };
    },
  };
}
