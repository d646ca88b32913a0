import { stringify } from "csv-stringify/sync";

/** `verbatim` is for text that is known to be harmless and must not change, such as a negative grade. */
export type Cell = string | number | undefined | { verbatim: string };

/** What a spreadsheet would run as a formula. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

export const isFormula = (text: string): boolean => FORMULA.test(text);

const asText = (text: string): string => (isFormula(text) ? `'${text}` : text);

/** The byte-order mark makes Excel read UTF-8. Where it splits at semicolons, the quotes keep a name in one cell. */
export const csvText = (rows: Cell[][], delimiter = ","): string =>
  stringify(rows, {
    bom: true,
    delimiter,
    record_delimiter: "windows",
    cast: { string: asText, object: ({ verbatim }) => String(verbatim) },
    quoted_match: /[;,\t\r\n]/,
  });
