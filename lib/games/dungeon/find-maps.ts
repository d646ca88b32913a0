import { firstCharacter } from "../../input/json-parser.js";
import { type Excerpt, excerpts } from "../../input/text-file.js";

/** A map's place in its file. What lies between maps is notes: titles, credits and comments. */
export interface TextMap {
  /** Without comments or closing white space. */
  rows: Excerpt[];
  start: number;
  /** After the last row's line break. */
  end: number;
}

/** A comment block, in which anything may be drawn, or else one line with its break. */
const LINE = /^comment:[ \t]*[\r\n](?:(?!^comment:)[\s\S]){0,10000}?^comment[-_ ]?end.*|[^\r\n]+(?:\r*\n|\r)?/gim;
const ONLY_SYMBOLS = /^[-_#@+$*.\s]+$/;
/** A row with a slip in it, or run-length encoded. Taken for a note, it would leave a smaller map that may still play. */
const ROW_LIKE = /^[-_\s]*(?:#.*#[-_]*|#[-_#@+$*.\s]{2,}\S|[^\s#]#{3,}|[\d(][-_#@+$*.\s\d|()]*[#|)])$/;
const RULED_LINE = /^\s*(?:-+|_+|\*+|\.+)$/;
const JSON_FIELD = /^[^;{\r\n]*\{\s*["'“]?[\w$-]+["'”]?\s*:/m;

const isRow = (text: string): boolean => ONLY_SYMBOLS.test(text) || ROW_LIKE.test(text);

/** A banner has walls too, but its only full stops and at signs are among words. */
const hasPiece = ({ text }: Excerpt): boolean => /[@+$*.]/.test(text) && !/\p{L}{3}/u.test(text);

function* mapOf(lines: (Excerpt & { end: number })[]): Generator<TextMap> {
  const isDrawn = ({ text }: Excerpt) => !RULED_LINE.test(text);
  const rows = lines.slice(lines.findIndex(isDrawn), lines.findLastIndex(isDrawn) + 1);
  const [first, last] = [rows[0], rows.at(-1)];
  if (first && last && rows.some(hasPiece) && rows.some(({ text }) => /#|@.*\$|\$.*@/.test(text.slice(0, 1000))))
    yield { rows, start: first.offset, end: last.end };
}

/** Every stretch of rows that has a player, a box or a goal. */
export function* findMaps(text: string): Generator<TextMap> {
  let block: (Excerpt & { end: number })[] = [];
  for (const { text: line, offset } of excerpts(text, LINE)) {
    const comment = line.indexOf(";");
    const row = (comment < 0 ? line : line.slice(0, comment)).trimEnd();
    if (block.length > 0 && block.at(-1)?.end !== offset) {
      yield* mapOf(block);
      block = [];
    }
    if (isRow(row)) block.push({ text: row, offset, end: offset + line.length });
  }
  yield* mapOf(block);
}

/** JSON, sound or not, is never a map, though it may have one drawn in a comment. */
export const isTextMap = (text: string): boolean =>
  !(text.includes("{") && (firstCharacter(text) === "{" || JSON_FIELD.test(text))) && !findMaps(text).next().done;
