import { nameKey } from "../challenge/folder/names.js";
import { Fraction } from "../challenge/marking/fraction.js";
import { columnsWhere, numberIn } from "../formats/csv/cells.js";
import { readTable, type Table } from "../formats/csv/read.js";
import { groupBy } from "../text/collections.js";
import type { Problems } from "../text/problems.js";
import { quote } from "../text/wording.js";
import { CANVAS_HEADING, readCanvasExport } from "./canvas-export.js";
import { ACCOUNT_HEADING, type LmsExport } from "./lms-export.js";
import { identifierColumn, MOODLE, readMoodleWorksheet } from "./moodle-worksheet.js";
import { readThresholds, type Threshold } from "./scale-words.js";

export interface Gradebook extends LmsExport {
  thresholds?: Threshold[];
  /** The maximum that the points are scaled to. */
  scaledTo?: number;
}

export interface GradebookOptions {
  column?: string;
  words?: string;
  scale?: boolean;
}

const KNOWN_HEADINGS = [ACCOUNT_HEADING, CANVAS_HEADING, MOODLE.identifier, MOODLE.grade, MOODLE.group, /^full name$/i];

function exportOf(table: Table, title: string, column: string | undefined, problems: Problems): LmsExport | undefined {
  if (table.rows.length < 2) return problems.error("empty-file", "The gradebook lists nobody. Export it again.");
  const has = (heading: RegExp) => columnsWhere(table.rows[0] ?? [], heading).length > 0;
  // A German worksheet starts with "ID" and a name too.
  const identifier = has(/^ID$/i) && has(/^(?:Student|LastName)$/i) ? undefined : identifierColumn(table.rows);
  if (identifier !== undefined) return readMoodleWorksheet(table, identifier, column, problems);
  if (has(/^ID$/i) && has(/student|name/i)) return readCanvasExport(table, title, column, problems);
  return problems.error(
    "unknown-gradebook",
    'This is neither a Canvas export, with the columns "Student" and "ID", nor a Moodle grading worksheet, with identifiers like "Participant 12".',
  );
}

export function readLmsExport(
  bytes: Uint8Array,
  title: string,
  column: string | undefined,
  problems: Problems,
): LmsExport | undefined {
  const knows = (heading: string) =>
    KNOWN_HEADINGS.some((known) => known.test(heading)) ||
    (column !== undefined && nameKey(heading) === nameKey(column));
  const table = readTable(bytes, knows, problems);
  const exported = table && exportOf(table, title, column, problems);
  if (!exported) return undefined;
  // Exports of several sections that were pasted together list some people twice.
  const students = [...groupBy(exported.students, ({ id }) => id).values()].flatMap(
    (rows) => rows.find(({ excused }) => excused) ?? rows.slice(0, 1),
  );
  return { ...exported, students };
}

export function openGradebook(
  bytes: Uint8Array,
  title: string,
  { column, words, scale }: GradebookOptions,
  problems: Problems,
): Gradebook | undefined {
  const exported = readLmsExport(bytes, title, column, problems);
  const thresholds = exported && readThresholds(exported.scale, words, problems);
  const scaledTo = scale ? numberIn(exported?.maximum) : undefined;
  if (exported && scale && !scaledTo) {
    const remedy = "Export the gradebook again once the assignment has its points, or leave out --scale.";
    problems.error(
      "no-maximum",
      `The gradebook gives no maximum for ${quote(exported.heading)} to scale to. ${remedy}`,
    );
  }
  return exported && !problems.failed ? { ...exported, thresholds, scaledTo } : undefined;
}

/** Scales points to the gradebook's maximum. It keeps two decimals, as Canvas and Moodle show. */
export function scaled(
  points: number,
  maxPoints: number,
  { scaledTo = maxPoints }: Pick<Gradebook, "scaledTo">,
): number {
  return scaledTo === maxPoints || maxPoints === 0
    ? points
    : Fraction.of(points).times(scaledTo).dividedBy(maxPoints).roundedDown(2);
}

/** The Canvas user ids that a gradebook lists. */
export const idsOf = ({ lms, students }: Gradebook): Set<string> =>
  new Set(lms === "canvas" ? students.map(({ id }) => id) : []);
