import type { Config } from "../challenge/config/config.js";
import { pointsPossible } from "../challenge/exports/tables.js";
import type { Ranked, Standings } from "../challenge/marking/standings.js";
import type { Withheld, WithholdReason } from "../challenge/marking/withholding/shared.js";
import { numberIn } from "../formats/csv/cells.js";
import { type Cell, csvText } from "../formats/csv/write.js";
import { groupBy } from "../text/collections.js";
import { quote } from "../text/wording.js";
import { type Gradebook, scaled } from "./gradebook.js";
import type { Student } from "./lms-export.js";
import { matchRows, type RowMatch, sharedRowReason } from "./match-rows.js";

export interface FilledGradebook {
  /** The file to import: only the rows that get a grade, and no column that the LMS would save again. */
  text: string;
  heading: string;
  filled: number;
  /** The LMS's maximum grade, when it differs from the challenge's points. */
  otherMaximum?: string;
  /** The grades that are withheld because of something in the gradebook. */
  withheld: Withheld[];
  /** This list and the next two hold names. */
  sentNothing: string[];
  excused: string[];
  notListed: string[];
}

const numeral = (points: number, book: Gradebook): Cell => ({
  verbatim: String(points).replace(".", book.decimalSign),
});

/** The cell for these points, or why the LMS would not take them. */
function gradeFor(points: number, book: Gradebook): { grade?: Cell; withholdReason?: WithholdReason } {
  if (book.thresholds) {
    const grade = book.thresholds.find(({ least }) => points >= least)?.word;
    const why = `No word in --words stands for as few points as ${points}.`;
    return grade ? { grade } : { withholdReason: { why, remedy: "Start the lowest word at 0." } };
  }
  if (book.lms === "canvas" || points <= (numberIn(book.maximum) ?? points)) return { grade: numeral(points, book) };
  const why = `Moodle would skip the grade ${points}, since the assignment's maximum is ${book.maximum}.`;
  const remedy =
    "Raise the maximum in Moodle and download the worksheet again, lower the points in challenge.json, or give --scale.";
  return { withholdReason: { why, remedy } };
}

/** Lateness is measured against challenge.json, which may lack an extension that was given in Moodle. */
function unknownExtension(
  { ranked: { row }, students }: RowMatch,
  extensions?: Config["extensions"],
): WithholdReason | undefined {
  const isPenalised = Object.values(row.levels).some(({ daysLate }) => daysLate);
  if (!isPenalised || !students.some(({ isExtended }) => isExtended) || extensions?.has(row.entrant)) return undefined;
  return {
    why: "The work counts as late, but the worksheet shows an extension.",
    remedy: `Give ${quote(row.entrant)} its time under "extensions" in challenge.json.`,
  };
}

export function fillGradebook(
  book: Gradebook,
  ranking: readonly Ranked[],
  standings: Standings,
  extensions?: Config["extensions"],
): FilledGradebook {
  const matches = matchRows(book, ranking);
  const matchesByRow = groupBy(
    matches.flatMap((match) => match.students.map((student) => ({ student, ...match }))),
    ({ student }) => student,
  );
  const maxPoints = pointsPossible(standings);
  const grades = new Map<Student, Cell>();
  const withheld: Withheld[] = [];
  for (const match of matches) {
    const { ranked, students } = match;
    const matchReason = match.withholdReason ?? unknownExtension(match, extensions);
    const { entrant, name, points } = ranked.row;
    const withhold = (reason: WithholdReason) => withheld.push({ entrant, name, ...reason });
    const rows = students.filter(({ excused }) => !excused);
    if (matchReason) withhold(matchReason);
    if (matchReason || rows.length === 0) continue;
    const { grade, withholdReason } = gradeFor(scaled(points, maxPoints, book), book);
    if (withholdReason) {
      withhold(withholdReason);
      continue;
    }
    for (const student of rows) {
      const conflict = sharedRowReason(student, matchesByRow.get(student) ?? []);
      if (conflict) withhold(conflict);
      else if (ranked.withholdReasons.length === 0) grades.set(student, grade);
    }
  }
  const body = book.students.flatMap((student) =>
    grades.has(student) ? [student.withGrade(grades.get(student))] : [],
  );
  const labels = (fits: (student: Student) => boolean | undefined) =>
    book.students.filter(fits).map(({ label }) => label);
  return {
    text: csvText([...book.head(numeral(maxPoints, book)), ...body], book.delimiter),
    heading: book.heading,
    filled: body.length,
    otherMaximum: (numberIn(book.maximum) ?? maxPoints) === maxPoints ? undefined : book.maximum,
    withheld,
    sentNothing: labels((student) => !student.excused && !matchesByRow.has(student)),
    excused: labels(({ excused }) => excused),
    notListed: matches
      .filter(({ students, withholdReason }) => !withholdReason && students.length === 0)
      .map(({ ranked }) => ranked.row.name),
  };
}
