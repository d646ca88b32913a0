import { MAX_JSON_DEPTH, MAX_JSON_VALUES } from "../../text/limits.js";
import { zeroed } from "../../text/pool.js";
import { Repeats } from "../../text/repeats.js";
import type { TextFile } from "../../text/text-file.js";
import { grouped } from "../../text/wording.js";
import { parseNatively } from "./native.js";
import {
  CLOSE_LIST,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  END_OF_TEXT,
  isDigit,
  JsonScanner,
  OPEN_LIST,
  OPEN_OBJECT,
  QUOTE,
} from "./scanner.js";
import { explainString, explainToken } from "./syntax-errors.js";
import { JsonTape, SERIES_END } from "./tape.js";
import { JsonValue } from "./value.js";

/** Where a game's own format departs from the shared reading rules. */
export interface JsonDialect {
  refuseComments?: boolean;
  acceptRawTabs?: boolean;
  warnOfTrailingCommas?: boolean;
  /** Changes only the speed: for long lists of a few different items. */
  expectRepeats?: boolean;
}

const LITERAL = /^(?:true|false|null|-?\d[\d.eE+-]*)$/;
/** What is left of a literal when the file ends inside it. */
const CUT_TOKEN = /^(?:t|tru?|f|fal?|fals|n|nul?|-|-?\d[\d.]*[.eE][+-]?)$/;

/**
 * Reads values one after another. Each method returns false once it has reported an error.
 * It is our own because jsonc-parser took 1,156 MiB on 32 MiB of spaces, and a moves file may be four times that.
 */
export class JsonParser {
  readonly #scanner: JsonScanner;
  readonly #tape: JsonTape;
  /** The offset after the last token that was read. */
  end = 0;
  #repeats?: Repeats;
  #repeatCount = 0;
  /** How many values lie in repeated items and so have no entry of their own in the tape. */
  #repeatedValues = 0;
  #lastContainer = 0;

  constructor(
    private readonly file: TextFile,
    private readonly dialect: JsonDialect = {},
  ) {
    this.#tape = new JsonTape(file.text.includes("\\"));
    this.#scanner = new JsonScanner(file.text);
    this.#advance();
  }

  get atEnd(): boolean {
    return this.#scanner.opening === END_OF_TEXT;
  }

  /** Where the next value starts. */
  get offset(): number {
    return this.#scanner.start;
  }

  next(): JsonValue | undefined {
    const index = this.#tape.length;
    return this.#value(0) ? new JsonValue(this.file, this.#tape, index) : undefined;
  }

  #roomForValues(): number {
    return MAX_JSON_VALUES - this.#tape.length - this.#repeatedValues;
  }

  #token(): string {
    return this.file.text.slice(this.offset, this.#scanner.end);
  }

  #advance(): void {
    this.end = this.#scanner.end;
    do this.#scanner.scan();
    while (this.#isSkipped());
  }

  #isSkipped(): boolean {
    return this.#scanner.isComment && !this.#scanner.isBroken && !this.dialect.refuseComments;
  }

  #fail(message: string, code = "json-syntax"): false {
    this.file.error(this.offset, code, message);
    return false;
  }

  #expected(what: string): false {
    const isLast = this.#scanner.end >= this.file.text.length;
    if (isLast && this.#tape.length > 0 && CUT_TOKEN.test(this.#token())) return this.#fail(explainToken("", what));
    if (!/^\/[/*]/.test(this.#token())) return this.#fail(explainToken(this.#token(), what));
    return this.#fail(
      this.dialect.refuseComments ? "This file may not hold comments." : "This comment has no closing */.",
    );
  }

  #value(depth: number): boolean {
    if (this.#roomForValues() <= 0) {
      return this.#fail(`The file holds more than the limit of ${grouped(MAX_JSON_VALUES)} JSON values.`, "too-large");
    }
    const { opening, isBroken } = this.#scanner;
    if (opening === QUOTE) return this.#string();
    if (opening === OPEN_LIST || opening === OPEN_OBJECT) return this.#container(opening, depth);
    return !isBroken && (isDigit(opening) || LITERAL.test(this.#token())) ? this.#record() : this.#expected("a value");
  }

  #record(): true {
    this.#tape.add(this.offset, this.#scanner.end);
    this.#advance();
    return true;
  }

  #string(): boolean {
    if (!this.#scanner.isBroken || (this.dialect.acceptRawTabs && onlyHasRawTabs(this.#token()))) {
      return this.#record();
    }
    return this.#fail(explainString(this.#token(), this.#scanner.end >= this.file.text.length));
  }

  #fieldName(): boolean {
    if (this.#scanner.opening !== QUOTE) return this.#expected("a field name or }");
    return this.#string() && (this.#skip(COLON) || this.#expected("a colon"));
  }

  #skip(punctuation: number): boolean {
    if (this.#scanner.opening !== punctuation) return false;
    this.#advance();
    return true;
  }

  #container(opening: number, depth: number): boolean {
    if (depth >= MAX_JSON_DEPTH) {
      return this.#fail(`Lists and objects are nested deeper than the limit of ${MAX_JSON_DEPTH}.`, "too-large");
    }
    const isList = opening === OPEN_LIST;
    const closing = isList ? CLOSE_LIST : CLOSE_OBJECT;
    const mark = isList ? "]" : "}";
    const mayRepeat = isList && this.dialect.expectRepeats === true && depth + 1 < MAX_JSON_DEPTH;
    const index = this.#tape.add(this.offset);
    this.#lastContainer = index;
    let hasItem = mayRepeat && this.#passRepeats(this.offset, COMMA);
    if (!hasItem) this.#advance();
    for (let lastEnd = 0; this.#scanner.opening !== closing; hasItem = !hasItem) {
      if (hasItem) {
        const comma = this.offset;
        lastEnd = this.end;
        if (!this.#skip(COMMA)) return this.#expected(`a comma or ${mark}`);
        if (this.dialect.warnOfTrailingCommas && this.#scanner.opening === closing)
          this.file.warn(comma, "trailing-comma", `This comma before ${mark} was skipped.`);
      } else if (mayRepeat) {
        if (!this.#itemAndRepeats(lastEnd, depth + 1)) return false;
      } else if (!(isList || this.#fieldName()) || !this.#value(depth + 1)) return false;
    }
    this.#advance();
    this.#tape.close(index);
    return true;
  }

  /** `start` is the end of the item before, or 0. */
  #itemAndRepeats(start: number, depth: number): boolean {
    const tape = this.#tape;
    const index = tape.length;
    // A number could go on where it seems to be repeated, and nested values could lie too deep there.
    const isClosed = this.#scanner.opening === QUOTE || this.#scanner.opening === OPEN_OBJECT;
    if (!this.#value(depth)) return false;
    if (isClosed && start > 0 && this.#lastContainer <= index && tape.templates.length < SERIES_END) {
      if (!this.#repeats) tape.repeats = zeroed(Uint8Array, this.file.text.length);
      this.#repeats ??= new Repeats(this.file);
      if (this.#repeats.learn(start, this.end, tape.templates.length, tape.length - index))
        tape.templates.push({ index, start, length: this.end - start });
    }
    this.#passRepeats(this.end);
    return true;
  }

  /** With `firstByte`, a list's opening bracket is matched as a comma. Returns false if no known item follows. */
  #passRepeats(from: number, firstByte?: number): boolean {
    const tape = this.#tape;
    const repeats = this.#repeats;
    const first = this.#repeatCount;
    const end = repeats?.follow(from, this.#roomForValues(), tape.repeats, first, firstByte) ?? first;
    if (!repeats || end === first) return false;
    tape.add(~from, first);
    tape.repeats[end] = SERIES_END;
    this.#repeatCount = end + 1;
    this.#repeatedValues += repeats.weight - 1;
    this.#scanner.end = repeats.end;
    this.#advance();
    return true;
  }
}

const onlyHasRawTabs = (literal: string): boolean => parseNatively(literal.replaceAll("\t", "\\t")) !== undefined;

/** The one value that a file holds. */
export function parseJson(file: TextFile, dialect?: JsonDialect): JsonValue | undefined {
  const parser = new JsonParser(file, dialect);
  if (parser.atEnd) return file.problems.error("empty-file", "The file is empty. Check that it was saved.");
  const value = parser.next();
  if (!value || parser.atEnd) return value;
  return file.error(
    parser.offset,
    "json-syntax",
    "There is more text after the JSON value. Remove it, or check the brackets.",
  );
}

/** The first character after white space and comments, which tells JSON from plain text. */
export function firstCharacter(text: string): string {
  const scanner = new JsonScanner(text);
  scanner.nextToken();
  return text.slice(scanner.start).trimStart().charAt(0);
}

export const startsLikeJson = (text: string): boolean => ["[", "{"].includes(firstCharacter(text));
