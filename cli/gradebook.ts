import type { Withheld } from "../lib/challenge/doubts.js";
import { type FilledGradebook, fillGradebook, idsOf, openGradebook } from "../lib/challenge/gradebook.js";
import type { Ranked, Standings } from "../lib/challenge/standings.js";
import { pointsPossible } from "../lib/challenge/tables.js";
import { Problems } from "../lib/input/problems.js";
import { counted, printable, quote } from "../lib/input/wording.js";
import { EXIT, Failure } from "./failure.js";
import { readTableArgument } from "./local-files.js";
import { say, showProblems } from "./terminal.js";

function sayGradebook(book: FilledGradebook, standings: Standings, location: string): void {
  say(printable(`Filled in ${counted(book.filled, "grade")} under ${quote(book.heading)} in ${location}.`));
  if (book.otherMaximum) {
    say(
      `  That column is out of ${book.otherMaximum}, but the levels are worth ${pointsPossible(standings)}. Nothing was scaled.`,
    );
  }
  const groups = {
    "Sent nothing": book.sentNothing,
    "Left for you to look at": book.inDoubt,
    "Not in the gradebook": book.notListed,
  };
  for (const [label, names] of Object.entries(groups))
    if (names.length > 0) say(printable(`  ${label}: ${names.join("; ")}`));
}

/** The gradebook named on the command line. */
export async function openGradebookArgument(
  location: string,
  title: string,
  { column }: { column?: string; words?: string },
) {
  const problems = new Problems(location);
  const book = openGradebook(await readTableArgument(location), title, column, problems);
  showProblems(problems.list());
  if (!book) throw new Failure("Nothing was graded.", EXIT.invalid);
  return {
    ids: idsOf(book),
    fill(ranking: readonly Ranked[], standings: Standings) {
      const filled = fillGradebook(book, ranking, standings);
      const withheld: Withheld[] = [];
      return { text: filled.text, withheld, say: (output: string) => sayGradebook(filled, standings, output) };
    },
  };
}
