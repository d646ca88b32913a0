import type { Problems } from "../input/problems.js";
import { listed, quote } from "../input/wording.js";
import { isPointsRow, plain, readId } from "./cells.js";
import { type Cell, csvText } from "./csv.js";
import { ACCOUNT_HEADING, matchRows } from "./gradebook-rows.js";
import { nameKey } from "./level-names.js";
import { canvasTitle } from "./lms-tables.js";
import { readTable, type Table } from "./read-table.js";
import type { Ranked, Standings } from "./standings.js";
import { pointsPossible } from "./tables.js";

/** An LMS's own export, and where in it things are. */
export interface Gradebook extends Table {
  lms: "canvas" | "moodle";
  /** One past the last when the column has to be added. */
  gradeColumn: number;
}

export interface FilledGradebook {
  text: string;
  heading: string;
  filled: number;
  /** The most that the LMS expects, when it differs from the challenge's points. */
  otherMaximum?: string;
  /** By name, like the next two. Their cells are left as they were. */
  sentNothing: string[];
  inDoubt: string[];
  notListed: string[];
}

/** Moodle's worksheet is in the site's language. */
const MOODLE_GRADE =
  /^(?:grade|bewertung|note|nota|calificación|cijfer|valutazione|ocena|betyg|karakter|arvosana|оценка|評点|成绩)$/i;
const ASSIGNMENT_ID = /\s*\(\d+\)\s*$/;

const columnsWhere = (headings: string[], fits: (heading: string) => boolean): number[] =>
  [...headings.keys()].filter((column) => fits(plain(headings[column])));

/** Not a column that says who the student is, nor a total of Canvas's own, which it would not import. */
const takesGrades = (heading: string): boolean =>
  !ACCOUNT_HEADING.test(heading) && !/^(?:Student|Section)$/i.test(heading) && canvasTitle(heading) === heading;

const columnsNamed = (headings: string[], name: string): number[] =>
  columnsWhere(
    headings,
    (heading) =>
      takesGrades(heading) && [heading, heading.replace(ASSIGNMENT_ID, "")].map(nameKey).includes(nameKey(name)),
  );

/** Another assignment's grades must never be overwritten, so a column of another name is used only if alone and empty. */
function canvasColumns([headings = [], ...rows]: string[][], title: string, idColumn: number): number[] {
  const named = columnsNamed(headings, title);
  if (named.length > 0) return named;
  const [only = -1, ...others] = columnsWhere(headings, (heading) => ASSIGNMENT_ID.test(heading));
  const isFree = only >= 0 && others.length === 0 && rows.every((row) => !row[idColumn]?.trim() || !row[only]?.trim());
  return [isFree ? only : headings.length];
}

export function openGradebook(
  bytes: Uint8Array,
  title: string,
  column: string | undefined,
  problems: Problems,
): Gradebook | undefined {
  const table = readTable(bytes, problems);
  if (!table) return undefined;
  const [headings = [], ...rows] = table.rows;
  const [idColumn] = columnsWhere(headings.slice(0, 3), (heading) => /^ID$/i.test(heading));
  const isCanvas = idColumn !== undefined && /student|name/i.test(headings[0] ?? "");
  const isMoodle = rows.length > 0 && rows.every((row) => /\D\d+\s*$/.test(row[0] ?? ""));
  if (!isCanvas && !isMoodle) {
    const forms =
      'a Canvas export, which starts "Student,ID", nor a Moodle grading worksheet, whose rows start like "Participant 12"';
    return problems.error("unknown-gradebook", `This is neither ${forms}. Delete any title above the headings.`);
  }
  if (isCanvas) for (const row of rows) row[idColumn] = readId(row[idColumn] ?? "", problems);
  if (problems.failed) return undefined;
  const usual = () =>
    isCanvas
      ? canvasColumns(table.rows, title, idColumn)
      : columnsWhere(headings, (heading) => MOODLE_GRADE.test(heading));
  const [gradeColumn, rival] = column === undefined ? usual() : columnsNamed(headings, column);
  if (gradeColumn !== undefined && rival === undefined)
    return { ...table, lms: isCanvas ? "canvas" : "moodle", gradeColumn };
  const choices = listed(headings.slice(0, 30).map(quote), "or");
  return problems.error(
    "unknown-column",
    `It is not clear which column takes the grades. Name ${choices} with --column.`,
  );
}

/** Gradebooks hold negative numbers and lone dashes, which an apostrophe would spoil for the import. */
const kept = (cell: string): Cell => (/^-[\d.,]*$/.test(cell) ? { verbatim: cell } : cell);

export function fillGradebook(book: Gradebook, ranking: readonly Ranked[], standings: Standings): FilledGradebook {
  const { gradeColumn, lms } = book;
  const [headings = [], ...rows] = book.rows;
  const matches = matchRows(lms, book.rows, ranking);
  // Moodle reads only commas, whatever Excel made of its worksheet.
  const delimiter = lms === "canvas" && book.delimiter === ";" ? ";" : ",";
  // Where the comma is the decimal sign, Excel takes 7.5 for a date.
  const hasDecimalComma = delimiter === ";" && rows.some((row) => row.some((cell) => /^\d+,\d+$/.test(cell)));
  const numeral = (points: number): Cell => (hasDecimalComma ? String(points).replace(".", ",") : points);
  const isNew = gradeColumn === headings.length;
  const heading = headings[gradeColumn] ?? canvasTitle(standings.title);
  const [sentNothing, inDoubt, found]: [string[], string[], Set<Ranked>] = [[], [], new Set()];
  const withGrade = (row: string[], grade: Cell): Cell[] =>
    Array.from({ length: Math.max(row.length, gradeColumn + 1) }, (_, column) =>
      column === gradeColumn && grade !== undefined ? grade : kept(row[column] ?? ""),
    );
  let filled = 0;
  const body = matches.map(({ id, entrants, isSure }, index) => {
    const row = rows[index] ?? [];
    if (id === "") return withGrade(row, isNew && isPointsRow(row) ? numeral(pointsPossible(standings)) : undefined);
    for (const entrant of entrants) found.add(entrant);
    if (/^EX$/i.test(row[gradeColumn]?.trim() ?? "")) return withGrade(row, undefined);
    const [ranked] = entrants;
    if (!ranked || !isSure || ranked.doubts.length > 0) {
      (ranked ? inDoubt : sentNothing).push(row[lms === "canvas" ? 0 : 1]?.trim() || id);
      return withGrade(row, undefined);
    }
    filled++;
    return withGrade(row, numeral(ranked.row.points));
  });
  const maximum = (lms === "canvas" ? rows.find(isPointsRow)?.[gradeColumn] : rows[0]?.[gradeColumn + 1])?.trim() ?? "";
  const differs = /^[\d.,]+$/.test(maximum) && Number(maximum.replace(",", ".")) !== pointsPossible(standings);
  const notListed = ranking.filter((ranked) => !found.has(ranked)).map(({ row }) => row.name);
  const text = csvText([withGrade(headings, heading), ...body], delimiter);
  return { text, heading, filled, otherMaximum: differs ? maximum : undefined, sentNothing, inDoubt, notListed };
}

/** The Canvas user ids that a gradebook lists. */
export const idsOf = ({ lms, rows }: Gradebook): Set<string> =>
  new Set(lms === "canvas" ? matchRows(lms, rows, []).map(({ id }) => id) : []);
