/** `verbatim` is for text that is known to be harmless and must not change, such as a negative grade. */
export type Cell = string | number | undefined | { verbatim: string };

/** What a spreadsheet would run as a formula. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

export const isFormula = (text: string): boolean => FORMULA.test(text);

const asText = (text: string): string => (isFormula(text) ? `'${text}` : text);

function written(cell: NonNullable<Cell>, delimiter: string): string {
  const text = typeof cell === "object" ? cell.verbatim : typeof cell === "number" ? String(cell) : asText(cell);
  // Where Excel splits at semicolons, the quotes keep a name in one cell.
  return /[";,\t\r\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
}

const PIECE_LENGTH = 50_000;

/**
 * In pieces, so that a large table is never held whole. The byte-order mark makes Excel read UTF-8.
 * csv-stringify gives the same bytes, but took a twentieth of a grading.
 */
export function* csvPieces(rows: Iterable<Cell[]>, delimiter = ","): Generator<string> {
  let piece = "\ufeff";
  for (const row of rows) {
    piece += `${row.map((cell) => written(cell ?? "", delimiter)).join(delimiter)}\r\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

export const csvText = (rows: Iterable<Cell[]>, delimiter = ","): string => [...csvPieces(rows, delimiter)].join("");
