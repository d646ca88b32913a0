import type { Moves } from "../../../engine/game.js";
import { MOVES_DIALECT, MoveCodes } from "../../../engine/moves/codes.js";
import { isRun, moveIn, unwrap } from "../../../engine/moves/objects.js";
import { findTypo, offsetOfTypo, type Typo } from "../../../engine/moves/typo.js";
import { hasField } from "../../../formats/json/fields.js";
import { parseJson, startsLikeJson } from "../../../formats/json/parser.js";
import type { JsonValue } from "../../../formats/json/value.js";
import type { TextFile } from "../../../text/text-file.js";
import { grouped } from "../../../text/wording.js";
import { Words } from "../../../text/words.js";
import { MOVE_NAMES, VOCABULARY } from "../rules.js";

function explain({ text, subject, suggestion }: Typo): [code: string, message: string] {
  if (/^([mtr]*l[mtrl]*|(turn|rotate)?[-_ ]?left)$/i.test(text.slice(0, 1000))) {
    return ["left-turn", `${subject} turns left, which this turtle cannot. Three turns make a left turn.`];
  }
  if (/^\(?-?\d/.test(text)) {
    const remedy = "Write moves as Move and Turn, and keep the board in the settings file.";
    return ["number-as-move", `${subject} is a number, not a move. ${remedy}`];
  }
  return ["unknown-move", `${subject} is not a move. Write Move or Turn.${suggestion}`];
}

/** `start` is an offset in the file, or in the JSON string that holds the token. */
function addToken(token: string, codes: MoveCodes, file: TextFile, start: number, string?: JsonValue): void {
  if (codes.addToken(token, VOCABULARY)) return;
  const typo = findTypo(token, VOCABULARY);
  file.error(offsetOfTypo(typo, start, string), ...explain(typo));
}

/** Reads the file as one sequence if every line has one move. Otherwise it gives undefined. */
function readColumn(file: TextFile): MoveCodes | undefined {
  const codes = new MoveCodes(file, MOVE_NAMES);
  for (const { word, isOnNewLine } of codes.newWords(new Words(file.text), { isOnNewLine: true })) {
    const code = VOCABULARY.codeOf(word);
    if (code === undefined || (codes.count > 0 && !isOnNewLine)) return undefined;
    codes.add(code);
  }
  codes.endRun();
  return codes;
}

/**
 * Warns if most lines hold one move, since a line with more is then probably a mistake and not a wish for many
 * sequences.
 */
function warnOfSplit(file: TextFile, runEnds: readonly number[], lineOffsets: readonly number[]): void {
  const longer = lineOffsets.filter((_, run) => (runEnds[run] as number) - (runEnds[run - 1] ?? 0) > 1);
  if (longer[0] === undefined || longer.length * 2 >= runEnds.length) return;
  const cause = `This line has several moves, so each line was read as a sequence of its own, ${grouped(runEnds.length)} in all.`;
  file.warn(longer[0], "many-sequences", `${cause} For one sequence, give every move its own line.`);
}

function readRows(file: TextFile): MoveCodes {
  const codes = new MoveCodes(file, MOVE_NAMES);
  const lineOffsets: number[] = [];
  let runStart = 0;
  for (const { word, offset, isOnNewLine } of codes.newWords(new Words(file.text), { isOnNewLine: false })) {
    if (isOnNewLine && codes.count > runStart) {
      if (!codes.endRun()) return codes;
      runStart = codes.count;
    }
    if (codes.count === runStart) lineOffsets.push(offset);
    addToken(word, codes, file, offset);
    if (file.problems.full) return codes;
  }
  if (codes.count > runStart) codes.endRun();
  if (!file.problems.failed) warnOfSplit(file, codes.finish().runEnds, lineOffsets);
  return codes;
}

const readLines = (file: TextFile): MoveCodes => readColumn(file) ?? readRows(file);

/**
 * Matches the second word of "move forward" or "turn right", but only if the pair stands alone, as in an item of a
 * list.
 */
export const ADVERBS =
  / (?:(?<=(?<![a-z] ?)(?:move|go) )forward|(?<=(?<![a-z] ?)(?:turn|rotate) )(?:right|clockwise))(?! ?[a-z])/gi;

const EXAMPLE = '[["Move", "Turn"], ["Move"]]';
const LIST_FIELDS = ["sequences", "moves", "movements"];
const SEQUENCE_FIELDS = ["moves", "actions"];
/** Under these names even a single move is a whole sequence. */
const OTHER_SEQUENCE_FIELDS = ["sequence", "movements", "steps", "commands", "instructions", "path", "route", "run"];
const ALL_SEQUENCE_FIELDS = [...SEQUENCE_FIELDS, ...OTHER_SEQUENCE_FIELDS];

/** Unwraps the top object. `actions` normally belongs to one sequence, so beside `moves` at the top it is ambiguous. */
function readWrapper(root: JsonValue): JsonValue | undefined {
  if (hasField(root, ["moves"]) && hasField(root, ["actions"]))
    return root.error("ambiguous-moves", 'The file has both "moves" and "actions". Keep "moves".');
  return unwrap(root, LIST_FIELDS);
}

/**
 * Unwraps a sequence's object. A list under any name outranks text under an unusual name, which may be only a label.
 */
function movesOf(sequence: JsonValue): JsonValue | undefined {
  if (sequence.kind !== "object") return sequence;
  const isPlain = hasField(sequence, SEQUENCE_FIELDS) || isRun(sequence);
  return unwrap(sequence, isPlain ? SEQUENCE_FIELDS : ALL_SEQUENCE_FIELDS);
}

function addItem(item: JsonValue, codes: MoveCodes): void {
  const { text } = item;
  addToken(text.trim(), codes, item.file, text.length - text.trimStart().length, item);
}

function readSequence(moves: JsonValue | undefined, mayBeLine: boolean, codes: MoveCodes): undefined {
  if (!moves) return;
  const isLine = mayBeLine && moves.kind === "string";
  if (!isLine && moves.kind !== "list") return moves.mustBe('a list of moves, such as ["Move", "Turn"]');
  const { text } = moves;
  if (isLine ? !new Words(text).next() : moves.isEmpty) {
    return moves.error("no-moves", `${moves.subject} is an empty sequence. Give it at least one move, or remove it.`);
  }
  if (/[\r\n]/.test(text.trim())) {
    const ambiguity = `${moves.subject} has several lines, so it could be one sequence or many.`;
    return moves.error("ambiguous-moves", `${ambiguity} Write each sequence on one line, in its own object.`);
  }
  for (const { word, offset } of isLine ? codes.newWords(new Words(text), { string: moves }) : []) {
    addToken(word, codes, moves.file, offset, moves);
    if (moves.file.problems.full) return;
  }
  for (const item of codes.newItems(moves)) {
    const move = moveIn(item, VOCABULARY);
    if (move?.kind === "string" || move?.kind === "number") addItem(move, codes);
    else move?.mustBe('a move, such as "Move" or "Turn"');
  }
}

function readFlatList(list: JsonValue, codes: MoveCodes): undefined {
  for (const written of codes.newItems(list)) {
    const isMove = written.kind !== "object" || !isRun(written, ALL_SEQUENCE_FIELDS);
    const item = isMove ? moveIn(written, VOCABULARY) : written;
    if (!item) continue;
    const code = VOCABULARY.codeOf(item.text.trim());
    if (code !== undefined) codes.add(code);
    else if (item.kind !== "string" && item.kind !== "number")
      item.mustBe("a single move, like the first in this list");
    else if (!/^[mtr]{2,}$|\S[\s,;]+\S/i.test(item.text.trim())) addItem(item, codes);
    else {
      const ambiguity = `${item.shown} holds several moves, so this list could be one sequence or many.`;
      item.error("ambiguous-moves", `${ambiguity} Give each sequence its own list, as in ${EXAMPLE}.`);
    }
  }
  codes.endRun();
}

function readJson(root: JsonValue, codes: MoveCodes): undefined {
  const list = root.kind === "object" ? readWrapper(root) : root;
  if (list?.kind === "string" && root.kind === "object") {
    readSequence(list, true, codes);
    codes.endRun();
    return;
  }
  if (list?.kind !== "list") return list?.mustBe(`a list of sequences, such as ${EXAMPLE}`);
  const [first] = list.items();
  if (first && !isRun(first, ALL_SEQUENCE_FIELDS)) return readFlatList(list, codes);
  for (const sequence of list.items()) {
    readSequence(movesOf(sequence), sequence.kind === "object", codes);
    if (!codes.endRun()) return;
  }
}

function readJsonFile(file: TextFile): MoveCodes {
  const codes = new MoveCodes(file, MOVE_NAMES);
  const root = parseJson(file, MOVES_DIALECT);
  if (root) readJson(root, codes);
  return codes;
}

export function readMoves(file: TextFile): Moves<number> | undefined {
  const isJson = startsLikeJson(file.text);
  const codes = isJson ? readJsonFile(file) : readLines(file);
  if (codes.count > 0 || file.problems.failed)
    return isJson ? codes.finish() : { ...codes.finish(), runsAreLines: true };
  return file.problems.error("no-moves", `The file holds no moves. Write at least one sequence, as in ${EXAMPLE}.`);
}
