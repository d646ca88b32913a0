import { isFormula } from "../../../lib/formats/csv/write.js";

const cellOf = (text: string): string => `"${isFormula(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;

/** The command line's writer needs Node. */
export const csvOf = (rows: string[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(cellOf).join(",")}\r\n`).join("")}`;
