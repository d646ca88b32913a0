import { SERIES_END } from "../../formats/json/tape.js";
import type { JsonValue } from "../../formats/json/value.js";
import { MAX_RUNS } from "../../text/limits.js";
import { zeroed } from "../../text/pool.js";
import { Repeats } from "../../text/repeats.js";
import type { TextFile } from "../../text/text-file.js";
import { grouped } from "../../text/wording.js";
import type { Words } from "../../text/words.js";
import type { Moves } from "../game.js";
import type { Vocabulary } from "./vocabulary.js";

export const TOO_MANY_RUNS = `The file holds more than the limit of ${grouped(MAX_RUNS)} runs. Split it.`;

export function codedMoves(
  list: ArrayLike<number>,
  runEnds: readonly number[],
  names: readonly string[],
): Moves<number> {
  return { list, runEnds, label: (index) => names[list[index] as number] as string };
}

const NO_CODES = new Uint8Array(SERIES_END + 1);

export const MOVES_DIALECT = { expectRepeats: true };

/**
 * Collects a grid game's move codes, one byte each. For speed, the game's reader sees each spelling of a move only the
 * first few times. If a spelling gave one move and no error, this class adds its repeats without the reader.
 */
export class MoveCodes {
  #codes: Uint8Array;
  #runEnds: number[] = [];
  count = 0;
  #knownWords?: Repeats;
  /** For each of the JSON parser's templates: its move code plus one, or 0 if that is not known yet. */
  #codeByTemplate = NO_CODES;
  #currentTemplate = SERIES_END;

  /** No repeat is added beyond `most` moves, so that the game's reader meets the limit itself and reports it. */
  constructor(
    private readonly file: TextFile,
    private readonly names: readonly string[],
    private readonly most = file.text.length,
  ) {
    this.#codes = zeroed(Uint8Array, Math.min(file.text.length, most));
  }

  add(code: number): void {
    if (this.count === this.#codes.length) {
      const larger = zeroed(Uint8Array, Math.min(this.count * 2, this.most));
      larger.set(this.#codes);
      this.#codes = larger;
    }
    this.#codes[this.count++] = code;
  }

  /** Adds the moves of a word or a string of letters. For any other token it adds nothing and returns false. */
  addToken(token: string, vocabulary: Vocabulary): boolean {
    const written = vocabulary.write(token, this.#codes, this.count);
    this.count += written;
    return written > 0;
  }

  /**
   * Yields the list's items that are not known repeats. The caller must read the items of every list in the file alike.
   */
  *newItems(list: JsonValue): Generator<JsonValue> {
    for (const item of list.items(this.#skipKnownItems)) {
      const { count } = this;
      const { errorCount } = this.file.problems;
      const template = this.#currentTemplate;
      this.#currentTemplate = SERIES_END;
      yield item;
      const code = this.#onlyCodeSince(count, errorCount);
      if (template === SERIES_END || code === undefined) continue;
      if (this.#codeByTemplate === NO_CODES) this.#codeByTemplate = zeroed(Uint8Array, NO_CODES.length);
      this.#codeByTemplate[template] = code + 1;
    }
  }

  /**
   * Yields the words that are not known repeats, from the file or from one JSON `string` in it. If `isOnNewLine` is
   * given, a word that differs from it in that respect is always yielded.
   */
  *newWords(
    words: Words,
    { string, isOnNewLine }: { string?: JsonValue; isOnNewLine?: boolean } = {},
  ): Generator<Words> {
    const base = string ? string.offset + 1 : 0;
    const isAsWritten = !string?.hasEscapes;
    const isUsual = () => isAsWritten && (isOnNewLine ?? words.isOnNewLine) === words.isOnNewLine;
    for (let hasWord = words.next(); hasWord; ) {
      const { count } = this;
      const { errorCount } = this.file.problems;
      const start = base + words.offset;
      const mayRepeat = isUsual();
      if (mayRepeat && this.#knownWords) {
        this.count = this.#knownWords.follow(start, this.#codes.length - count, this.#codes, count);
        if (this.count > count) {
          hasWord = words.next(this.#knownWords.end - base);
          words.isOnNewLine ||= isOnNewLine === true;
          continue;
        }
      }
      yield words;
      const code = this.#onlyCodeSince(count, errorCount);
      hasWord = words.next();
      if (code === undefined || !hasWord || !mayRepeat || !isUsual()) continue;
      this.#knownWords ??= new Repeats(this.file);
      this.#knownWords.learn(start, base + words.offset, code);
    }
  }

  #onlyCodeSince(count: number, errorCount: number): number | undefined {
    return this.count === count + 1 && this.file.problems.errorCount === errorCount ? this.#codes[count] : undefined;
  }

  readonly #skipKnownItems = (templates: Uint8Array, from: number): number => {
    const codes = this.#codes;
    const codeByTemplate = this.#codeByTemplate;
    let { count } = this;
    let at = from;
    for (; count < codes.length; at++) {
      const code = (codeByTemplate[templates[at] as number] as number) - 1;
      if (code < 0) break;
      codes[count++] = code;
    }
    this.count = count;
    this.#currentTemplate = templates[at] as number;
    return at;
  };

  /** Ends the current run. If that passes the limit on runs, it reports an error and returns false. */
  endRun(): boolean {
    if (this.#runEnds.push(this.count) <= MAX_RUNS) return true;
    this.file.problems.error("too-large", TOO_MANY_RUNS);
    return false;
  }

  finish(): Moves<number> {
    return codedMoves(this.#codes.subarray(0, this.count), this.#runEnds, this.names);
  }
}

/** Moves that are text, each with its offset in the file. By default they are one run. */
export function scriptedMoves(
  commands: readonly string[],
  offsets: readonly number[],
  runEnds: readonly number[] = [commands.length],
): Moves<string> {
  return {
    list: commands,
    runEnds,
    label: (index) => commands[index] as string,
    offset: (index) => offsets[index] as number,
  };
}
