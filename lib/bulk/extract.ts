import type { Level } from "../engine/game.js";
import { readMovesText, withoutAdverbs } from "../engine/moves/read.js";
import { COMMENT_LINE, DECORATION_WORDS, listMarkOf, undecorated, withoutHeadings } from "../formats/decoration.js";
import { quickValueOf } from "../formats/json/native.js";
import { Problems } from "../text/problems.js";
import { linesOf, TextFile } from "../text/text-file.js";
import {
  type CodeBlock,
  fencedBlocks,
  type List,
  lists,
  type MarkedPassage,
  markedAnswers,
  moveColumns,
  type Passage,
  phrases,
} from "./passages.js";
import { withoutReasoning } from "./reply.js";

/** Some text that reads as moves. */
interface Answer {
  /** The answer as a moves file with one run. */
  text: string;
  moves: unknown[];
}

type Found = Answer & { start: number };

/** The answer with its offset, or an empty list for `flatMap` to drop. */
const foundAt = (start: number, answer: Answer | undefined): Found | [] =>
  answer ? { text: answer.text, moves: answer.moves, start } : [];

export interface Extracted {
  /** The chosen answer as a moves file with one run. */
  text?: string;
  /** The text of the last marked answer, if it does not read as moves. */
  unreadable?: string;
  /** How many different answers the reply holds. */
  answers: number;
}

const ANSWER_FIELDS = ["final_answer", "finalanswer", "answer", "moves", "commands", "actions", "solution", "plan"];
const REMARK = /(?<=\S)(?:(?: [-–—] |: )(.*)|(?: (?:→|->|to))? ?\(.*)/;
/** Matches a remark such as "3 times", which may repeat its move and so must not be dropped. */
const REPEAT =
  /[x×] ?\d|\d ?[x×]|\(\d+\)|: \d+$|times|twice|thrice|(?:[2-9]|\d\d|two|three|four|five) (?:step|square|cell|tile|space)/i;
const REMARK_START = /(?<=\S)(?: [-–—] |: | ?\()/g;
const MAX_REMARK_STARTS = 8;
const JOINING_WORD = /\b(?:and|then)\b/gi;
const VERB = /\b(?:move|go|push|walk) (?=\p{L})/giu;
const LANGUAGE_NAME = /^(?:json|python|text|txt|plaintext) /i;
const SKIPPED_WORD = new RegExp(`^(?:and|then|go|push|walk|${DECORATION_WORDS})$`, "i");
const NEXT_WORD = /[ ,]*([a-z]+)(?=[\s,.:]|$)/iy;
const MAX_SKIMMED_LENGTH = 30;
const MAX_WORDS_IN_COMMAND = 4;

const MANY_WORDS = new RegExp(String.raw`^\s*(?:\S+\s+){${MAX_WORDS_IN_COMMAND}}\S`);

const isShort = (text: string): boolean => !MANY_WORDS.test(text);
const isHeading = (line: string): boolean => (line.endsWith(":") || line.endsWith("*")) && /:\**$/.test(line);
const firstSentence = (text: string): string => text.replace(/(?:(?<=[.!]) |, (?:which|because|as|so) ).*/s, "");

/** The answer in a structured reply, such as `{"reasoning": "…", "answer": "…"}`. */
function answerField(text: string): string | undefined {
  if (!/^\s*\{/.test(text)) return undefined;
  try {
    const fields = new Map(Object.entries(JSON.parse(text)).map(([name, value]) => [name.toLowerCase(), value]));
    const value = fields.get(ANSWER_FIELDS.find((name) => fields.has(name)) ?? "");
    return typeof value === "string" ? value : JSON.stringify(value);
  } catch {
    return undefined;
  }
}

/**
 * Whether text is sure not to read as moves, which is far quicker to see than a reader's errors are to word. It is if it
 * opens with a tag, an ellipsis or an unknown word. Later on it takes two unknown words in a row, as one may be an adverb.
 */
function isProse(text: string, { vocabulary }: Level): boolean {
  if (!vocabulary) return false;
  if (text[0] === "<" || text.startsWith("..")) return true;
  let unknown = 1;
  NEXT_WORD.lastIndex = 0;
  while (unknown < 2) {
    const word = NEXT_WORD.exec(text)?.[1];
    if (!word || (unknown === 0 && NEXT_WORD.lastIndex > MAX_SKIMMED_LENGTH)) return false;
    unknown = vocabulary.has(word) || SKIPPED_WORD.test(word) ? 0 : unknown + 1;
  }
  return true;
}

/** `Array.from` takes ten times as long on a typed array. */
function arrayOf(list: ArrayLike<unknown>): unknown[] {
  const array: unknown[] = [];
  for (let index = 0; index < list.length; index++) array.push(list[index]);
  return array;
}

class Extractor {
  readonly #known = new Map<string, Answer | undefined>();

  /** Set for a game with `parse`, whose moves may hold the brackets, colons and dashes that otherwise start a remark. */
  readonly #hasOwnNotation: boolean;

  constructor(private readonly level: Level) {
    this.#hasOwnNotation = !level.moveNames && !level.understands;
  }

  read(text: string): Answer | undefined {
    if (text === "" || isProse(text, this.level)) return undefined;
    if (this.#known.has(text)) return this.#known.get(text);
    const written = withoutAdverbs(answerField(text) ?? text, this.level).trim();
    const answer = this.#readUncached(written) ?? this.#readWithoutFiller(written);
    this.#known.set(text, answer);
    return answer;
  }

  /**
   * Reads text without its filler words, so that "Go up, and then go left" is two moves unless "go" is itself a move.
   */
  #readWithoutFiller(text: string): Answer | undefined {
    if (this.level.understands) return undefined;
    const unjoined = text.replace(JOINING_WORD, ",");
    const withVerbs = this.#hasOwnNotation && unjoined !== text ? this.#readUncached(unjoined) : undefined;
    const bare = unjoined.replace(VERB, (verb) => (this.read(verb) ? verb : ""));
    return withVerbs ?? (bare === text ? undefined : this.#readUncached(bare));
  }

  /**
   * Whether unmarked text is clearly an answer. A single move may be an exclamation, and sentences may hold the game's
   * verbs by chance.
   */
  readonly #isPlainlyMoves = ({ moves }: Answer): boolean => {
    const { understands } = this.level;
    const plain = understands ? moves.filter((move) => understands(move) && isShort(String(move))) : moves;
    return moves.length > 1 && plain.length * 2 > moves.length;
  };

  #readUncached(text: string): Answer | undefined {
    const { level } = this;
    const { understands } = level;
    // Comments and full stops are removed from prose here, because the adventure's file reader keeps full stops.
    const written = understands ? text.replace(COMMENT_LINE, "").replace(/(?<=[\p{L}*`])[.!](?=\s|$)/gu, ",") : text;
    const read =
      level.quickMoves?.(quickValueOf(text)) ??
      level.quickMoves?.(withoutHeadings(text)) ??
      readMovesText(level, new TextFile(written, new Problems("moves")), true)?.moves;
    const moves = arrayOf(read?.list ?? []);
    // Text in which under half of the lines are commands is prose or a drawing, not a script with mistakes.
    if (!read || moves.length === 0 || (understands && moves.filter(understands).length * 2 < moves.length))
      return undefined;
    return { text: understands || read.runEnds.length > 1 ? level.writeMoves(moves, false) : text, moves };
  }

  /**
   * Reads text outside a block or list. Commands must be short there, because sentences often hold the game's verbs.
   */
  #readInProse(text: string): Answer | undefined {
    const answer = this.read(text);
    const { understands } = this.level;
    if (!answer || !understands) return answer;
    const isSentence = (command: string) => !isShort(command) || /^\s*(?:I|you|we|it|this|that|sorry)\b/i.test(command);
    return answer.moves.some((move) => isSentence(String(move))) ? undefined : answer;
  }

  readonly #withoutRemark = (item: string): string => {
    // The search starts at the last character of the moves, since a remark must follow one.
    const from = this.#hasOwnNotation ? this.#lengthOfMoves(item) - 1 : 0;
    const kept = (remark: string, words?: string) =>
      REPEAT.test(remark) || (words && this.#readInProse(words)) ? remark : "";
    return item.slice(0, from) + item.slice(from).replace(REMARK, kept);
  };

  /** How much of an item reads as moves, up to a place where a remark could start. It is all of it if no part does. */
  #lengthOfMoves(item: string): number {
    const starts = Array.from(item.matchAll(REMARK_START), ({ index }) => index).slice(0, MAX_REMARK_STARTS);
    return [...starts, item.length].findLast((end) => this.read(item.slice(0, end))) ?? item.length;
  }

  #readLists(found: List[]): Found[] {
    return found.flatMap(({ start, text, items }) =>
      foundAt(start, this.read(items.map(this.#withoutRemark).join("\n")) ?? this.read(text)),
    );
  }

  /**
   * Finds groups of consecutive lines that hold only moves. A short unreadable line inside a group is kept as a mistake
   * in the answer.
   */
  #linesIn(prose: string): Found[] {
    const groups: Omit<Passage, "text">[] = [];
    let isOpen = false;
    let wasExclamation = false;
    for (const { text, offset } of linesOf(prose)) {
      const line = text.trim();
      if (this.#hasOwnNotation && line.startsWith(";")) continue;
      const isBracket = /^[[\]{}]+,?$|^"\w+": \[$/.test(line);
      if (listMarkOf(line) || line[0] === "|" || isHeading(line)) isOpen = false;
      else if (isBracket || this.#readInProse(line.endsWith(",") ? line.slice(0, -1) : line)) {
        // A paragraph such as "Right." or "Go!" is no part of the moves beside it.
        const isExclamation = /^\p{L}{2,7}[.!]$/u.test(line);
        const startsParagraph = /\n\s*\n/.test(prose.slice(groups.at(-1)?.end ?? offset, offset));
        if (startsParagraph && isExclamation !== wasExclamation) isOpen = false;
        wasExclamation = isExclamation;
        if (!isOpen) groups.push({ start: offset, end: offset });
        (groups.at(-1) as Passage).end = offset + text.length;
        isOpen = true;
      } else if (line && (!isShort(line) || /[.!?]$|^#/.test(line))) isOpen = false;
    }
    return groups.flatMap(({ start, end }) => foundAt(start, this.read(prose.slice(start, end))));
  }

  /**
   * The blocks and lists that read as moves, in order. If there are none, it falls back on tables, phrases and single moves.
   */
  findUnmarked(text: string): Found[] {
    const blocks = fencedBlocks(text);
    let prose = "";
    // Each block is replaced by full stops of the same length, which ends a group of lines and keeps the offsets right.
    for (const { start, end } of blocks)
      prose += `${text.slice(prose.length, start)}\n${".".repeat(end - start - 2)}\n`;
    prose += text.slice(prose.length);
    const inBlocks = blocks.flatMap((block) => foundAt(block.start, this.#readBlock(block)));
    const lines = [...this.#readLists(lists(prose)), ...this.#linesIn(prose)].sort((a, b) => a.start - b.start);
    const found = [...inBlocks, ...lines.filter(this.#isPlainlyMoves)];
    if (found.length > 0) return found.sort((a, b) => a.start - b.start);
    // A table comes second to a block or list, because it is more often a trace of the answer than the answer.
    const inTables = this.#readLists(moveColumns(prose));
    if (inTables.length > 0) return inTables;
    const inPhrases = phrases(prose).flatMap(({ start, text }) => {
      const answer = this.#readInProse(text) ?? this.#readInProse(firstSentence(text));
      return answer && this.#isPlainlyMoves(answer) ? foundAt(start, answer) : [];
    });
    return inPhrases.length > 0 && lines.every(({ moves }) => moves.length === 1) ? inPhrases : lines;
  }

  #readBlock({ opening, text }: CodeBlock): Answer | undefined {
    const first = opening.replace(LANGUAGE_NAME, "");
    // A single word is taken for a language even if it is a move, as "r" and "go" may be.
    const holdsMoves =
      /^\s*[[{]/.test(first) || (this.read(first)?.moves.length ?? 0) > (/\S\s+\S/.test(first) ? 0 : 1);
    return this.#readWhole(holdsMoves ? first + text : text.replace(LANGUAGE_NAME, ""));
  }

  /** Reads text that must be an answer as a whole, apart from remarks on the items of a list. */
  #readWhole(text: string): Answer | undefined {
    const isList = Array.from(linesOf(text)).every((line) => listMarkOf(line.text) || !line.text.trim());
    const items = isList ? lists(text).flatMap((list) => list.items.map(this.#withoutRemark)) : [];
    return this.read(items.join("\n")) ?? this.read(text);
  }

  readMarked({ text, isOpen }: MarkedPassage): Answer | undefined {
    const field = answerField(text);
    if (field !== undefined) return this.read(field);
    if (!isOpen)
      return (fencedBlocks(text).length > 0 ? undefined : this.#readWhole(text)) ?? this.findUnmarked(text).at(-1);
    const bare = text.replace(/\$|\\[[\]()]/g, " ").trim();
    const [line = ""] = bare.split(/[\r\n]/, 1);
    const [first] = this.findUnmarked(bare);
    if (isHeading(line) || listMarkOf(line) || !undecorated(line).trim()) return first ?? this.read(bare);
    const sentence = this.#withoutRemark(firstSentence(line));
    const onLine = sentence === line ? undefined : this.read(sentence);
    return onLine ?? (first?.start === 0 ? first : (this.#readInProse(bare) ?? this.read(line)));
  }
}

/**
 * Finds the answer in a model's reply, outside its reasoning: the last marked one, or else the last block or list that
 * reads as moves.
 */
export function extractMoves(reply: string, level: Level): Extracted {
  const extractor = new Extractor(level);
  const field = answerField(reply);
  const text = withoutReasoning(field ?? reply);
  const all: MarkedPassage[] =
    answerField(text) === undefined ? markedAnswers(text) : [{ start: 0, end: text.length, text }];
  const marks = all.filter((mark) => !mark.isLoose || extractor.readMarked(mark));
  const marked = marks.map((mark) => extractor.readMarked(mark));
  const unmarked = extractor.findUnmarked(text);
  const last = marks.at(-1);
  const answer = last
    ? marked.at(-1)
    : (unmarked.at(-1) ?? (/^\s*[[{"]/.test(text) ? extractor.read(text) : undefined));
  // Moves inside the chosen marked answer do not count as a different answer.
  const rivals = unmarked.filter(({ start }) => !last || start < last.start || start >= last.end);
  const found = [...marked, ...rivals].filter((each) => each !== undefined);
  const answers = found.length < 2 ? found.length : new Set(found.map(({ moves }) => moves.join().toLowerCase())).size;
  return { text: answer?.text, unreadable: answer ? undefined : last?.text.trim(), answers };
}
