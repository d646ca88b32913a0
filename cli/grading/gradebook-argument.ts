import type { Config } from "../../lib/challenge/config/config.js";
import { pointsPossible } from "../../lib/challenge/exports/tables.js";
import type { Ranked, Standings } from "../../lib/challenge/marking/standings.js";
import type { Tally } from "../../lib/challenge/marking/tally.js";
import {
  type FilledGradebook,
  fillGradebook,
  type Gradebook,
  type GradebookOptions,
  idsOf,
  openGradebook,
} from "../../lib/lms/gradebook.js";
import { claimsOf } from "../../lib/lms/gradebook-rows.js";
import { readSheetTimes, timesInSheet, withTimes } from "../../lib/lms/times.js";
import type { Listed } from "../../lib/pages/report-data.js";
import { counted, printable, quote } from "../../lib/text/wording.js";
import { openArgument } from "../files/local-files.js";
import { say } from "../terminal/output.js";

function sayGradebook(book: FilledGradebook, standings: Standings, location: string, isScaled?: boolean): void {
  say(printable(`Filled in ${counted(book.filled, "grade")} under ${quote(book.heading)} in ${location}.`));
  if (book.otherMaximum) {
    const maximum = printable(book.otherMaximum);
    const outcome = isScaled ? "The grades are scaled to it." : "Nothing was scaled. To scale them, give --scale.";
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

function sayMoodleImport({ heading, decimalSign }: Gradebook): void {
  const box = "Allow updating records that have been modified more recently in Moodle than in the spreadsheet";
  say(`  To replace grades that you imported before, tick "${box}".`);
  if (heading === "Grade" && decimalSign === ",")
    say("  Decimals have a comma, as in the worksheet. If Moodle itself shows a point, use the worksheet as it came.");
}

/** Where a match is in doubt, the row's name may be somebody else's. */
function listedIn(book: Gradebook, ranking: readonly Ranked[]): Listed[] {
  const claims = claimsOf(book, ranking);
  const claimed = new Set(claims.flatMap(({ students }) => students));
  const entrants = claims.flatMap(({ ranked, students, doubt }) =>
    doubt
      ? []
      : {
          entrant: ranked.row.entrant,
          names: students.map(({ label }) => label),
          isExcused: (students.length > 0 && students.every(({ excused }) => excused)) || undefined,
        },
  );
  const absent = book.students.filter((student) => !claimed.has(student));
  return [
    ...entrants,
    ...absent.map(({ id, label, excused }) => ({
      entrant: id,
      names: [label],
      isAbsent: true,
      isExcused: excused || undefined,
    })),
  ];
}

/** The gradebook named on the command line. */
export async function openGradebookArgument(
  location: string,
  config: Config,
  options: GradebookOptions & { times?: string },
) {
  const { book, times, problems } = await openArgument(location, "Nothing was graded.", (bytes, problems) => {
    const book = openGradebook(bytes, config.title, options, problems);
    const times = book && options.times === undefined ? readSheetTimes(book, config, problems) : new Map();
    return book && { book, times, problems };
  });
  return {
    ids: idsOf(book),
    scaledTo: book.scaledTo,
    timed: (tally: Tally) => withTimes(tally, timesInSheet(book, times, tally, config), problems),
    fill(ranking: readonly Ranked[], standings: Standings) {
      const filled = fillGradebook(book, ranking, standings);
      const sayFilled = (output: string) => {
        sayGradebook(filled, standings, output, options.scale);
        if (book.lms === "moodle") sayMoodleImport(book);
      };
      return { text: filled.text, withheld: filled.withheld, listed: listedIn(book, ranking), say: sayFilled };
    },
  };
}
