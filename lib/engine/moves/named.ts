// Reads moves files for a game that supplies only the names of its moves, as a plug-in without `parse` does.

import { parseJson, startsLikeJson } from "../../formats/json/parser.js";
import type { JsonValue } from "../../formats/json/value.js";
import { groupBy } from "../../text/collections.js";
import { MAX_RUNS } from "../../text/limits.js";
import type { TextFile } from "../../text/text-file.js";
import { grouped, listed } from "../../text/wording.js";
import { Words } from "../../text/words.js";
import type { Moves } from "../game.js";
import { type Result, resultOf } from "../result.js";
import { codedMoves } from "./codes.js";
import { movesIn, runsIn } from "./objects.js";
import { findTypo, offsetOfTypo } from "./typo.js";
import type { MoveWords } from "./vocabulary.js";

/** Normalises a name to its words with single spaces, since a moves file cannot preserve the separators. */
export const spellingOf = (name: string): string =>
  name
    .normalize("NFC")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .join(" ");

/**
 * The accepted spellings of move names: exact, in any case, or by initial. A spelling that fits two names is not
 * accepted.
 */
class MoveNames implements MoveWords {
  readonly maxWords: number;
  readonly #exact: Map<string, number>;
  readonly #loose = new Map<string, number>();
  /**
   * Matches the characters that may be run together. With the names 1 to 15, "16" must be an error and not two moves.
   */
  readonly #mayRunTogether: RegExp;

  constructor(readonly words: readonly string[]) {
    const spellings = words.map(spellingOf);
    this.#exact = new Map(spellings.map((spelling, code) => [spelling, code]));
    this.maxWords = spellings.reduce((most, spelling) => Math.max(most, spelling.split(" ").length), 1);
    this.#mayRunTogether = spellings.every(({ length }) => length === 1) ? /./ : /\p{L}/u;
    const initialOf = (spelling: string) => /^\p{L}/u.exec(spelling)?.[0];
    for (const formOf of [initialOf, String]) {
      const forms = groupBy(spellings.keys(), (code) => formOf(spellings[code] as string)?.toLowerCase());
      for (const [form, [code, rival]] of forms)
        if (form && code !== undefined && rival === undefined) this.#loose.set(form, code);
    }
  }

  codeOf(written: string): number | undefined {
    const spelling = this.#exact.has(written) ? written : written.normalize("NFC");
    return this.#exact.get(spelling) ?? this.#loose.get(spelling.toLowerCase());
  }

  letterAt(token: string, index: number): number {
    const letter = token.charAt(index);
    return (this.#mayRunTogether.test(letter) ? this.codeOf(letter) : undefined) ?? -1;
  }

  /**
   * Adds the code of the longest name that `words` start with, or else those of the first word's letters. It returns
   * the number of words used, which is 0 if neither fits.
   */
  take(words: readonly string[], codes: number[], most: number): number {
    for (let count = words.length; count > 0; count--) {
      const code = this.codeOf(words.slice(0, count).join(" "));
      if (code === undefined) continue;
      codes.push(code);
      return count;
    }
    const [token = ""] = words;
    for (let index = 0; index < token.length; index++) if (this.letterAt(token, index) < 0) return 0;
    for (let index = 0; index < token.length && codes.length <= most; index++) codes.push(this.letterAt(token, index));
    return 1;
  }
}

/** The limit on moves in a file, which is more than the work budget lets anybody play. */
const MAX_MOVES = 10_000_000;
const MAX_LISTED = 12;

export const someNames = (names: readonly string[]): string =>
  listed(names.length > MAX_LISTED ? [...names.slice(0, MAX_LISTED), "others like them"] : names, "or");

class Reader {
  readonly list: number[] = [];
  readonly runEnds: number[] = [];

  constructor(
    private readonly file: TextFile,
    private readonly names: MoveNames,
  ) {}

  /** `string` is the JSON value that holds the text, if one does. */
  text(text: string, string?: JsonValue): void {
    const { file, names } = this;
    const words = new Words(text);
    // A name may have several words, so the reader looks ahead by as many words as the longest name has.
    const ahead: { word: string; offset: number; isOnNewLine: boolean }[] = [];
    while (!file.problems.full && this.list.length <= MAX_MOVES) {
      while (ahead.length < names.maxWords && words.next())
        ahead.push({ word: words.word, offset: words.offset, isOnNewLine: words.isOnNewLine });
      const [first] = ahead;
      if (!first) return;
      const lineEnd = ahead.findIndex(({ isOnNewLine }, index) => isOnNewLine && index > 0);
      const onLine = (lineEnd < 0 ? ahead : ahead.slice(0, lineEnd)).map(({ word }) => word);
      const taken = names.take(onLine, this.list, MAX_MOVES);
      if (taken > 0) ahead.splice(0, taken);
      else {
        // The rest of the line is probably part of the same misspelt name, so it gets one error and not several.
        const misspelt = ahead.splice(0, onLine.length).map(({ word }) => word);
        const typo = findTypo(misspelt.join(" "), names);
        const message = `${typo.subject} is not a move. Write ${someNames(names.words)}.${typo.suggestion}`;
        file.error(offsetOfTypo(typo, first.offset, string), "unknown-move", message);
      }
    }
  }

  json(root: JsonValue | undefined): void {
    for (const run of runsIn(root)) {
      for (const move of movesIn(run, this.names)) {
        if (move.kind === "string" || move.kind === "number") this.text(move.text, move);
        else move.mustBe(`a move: ${someNames(this.names.words)}`, "unknown-move");
      }
      if (this.runEnds.push(this.list.length) > MAX_RUNS) return;
    }
  }
}

/**
 * Makes a reader for these move names. Plain text is one run. JSON is a list of moves or of runs, which objects may
 * wrap.
 */
export function namedMovesReader(names: readonly string[]): (file: TextFile) => Result<Moves<number>> {
  const known = new MoveNames(names);
  return (file) => {
    const reader = new Reader(file, known);
    const { list, runEnds } = reader;
    if (startsLikeJson(file.text)) reader.json(parseJson(file));
    else {
      reader.text(file.text);
      runEnds.push(list.length);
      if (list.length === 0 && !file.problems.failed)
        file.problems.error("no-moves", `The file holds no moves. Write ${someNames(names)}.`);
    }
    if (list.length > MAX_MOVES || runEnds.length > MAX_RUNS) {
      const limit = `${grouped(MAX_MOVES)} moves or ${grouped(MAX_RUNS)} runs`;
      file.problems.error("too-large", `The file holds more than the limit of ${limit}. Split it.`);
    }
    return resultOf(file, codedMoves(list, runEnds, names));
  };
}
