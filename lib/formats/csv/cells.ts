import type { Problems } from "../../text/problems.js";
import { quote } from "../../text/wording.js";

/** A cell's words, without the no-break spaces and line breaks that a spreadsheet does not show. */
export const plain = (cell = ""): string => cell.replace(/\s+/g, " ").trim().normalize("NFC");

/** The row of a Canvas export that gives each assignment's maximum. */
export const isPointsRow = (row: string[]): boolean => row.some((cell) => /^points possible\b/i.test(plain(cell)));

/** An id that was taken for a number may come back as `101.0`, or rounded to `1.23457E+11`, which is past mending. */
export function readId(cell: string, problems: Problems): string {
  if (/^\d[.,]\d+E\+\d+$/i.test(plain(cell))) {
    const remedy = "Export the file again, and keep that column as text.";
    problems.error("rounded-id", `A spreadsheet has rounded an id to ${quote(cell)}. ${remedy}`);
  }
  return /^(\d+)[.,]0{1,2}$/.exec(plain(cell))?.[1] ?? cell;
}

/** The columns whose heading fits, whatever its spaces and the width of its brackets. */
export const columnsWhere = (headings: string[], fits: RegExp | ((heading: string) => boolean)): number[] =>
  [...headings.keys()].filter((column) => {
    const heading = plain(headings[column]).normalize("NFKC");
    return fits instanceof RegExp ? fits.test(heading) : fits(heading);
  });

/** As Canvas reads a number: the last point or comma is the decimal sign. */
export function numberIn(cell = ""): number | undefined {
  const digits = plain(cell).replaceAll(" ", "");
  return /^\d[\d.,]*$/.test(digits) ? Number(digits.replace(/[.,](?=.*[.,])/g, "").replace(",", ".")) : undefined;
}

/** The decimal sign of the first of these cells that shows one. */
export const decimalSignIn = (cells: (string | undefined)[]): string =>
  cells.map((cell) => /^-?\d[\d., ]*?([.,])\d+$/.exec(plain(cell))?.[1]).find(Boolean) ?? ".";
