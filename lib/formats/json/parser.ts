import { MAX_JSON_DEPTH, MAX_JSON_VALUES } from "../../text/limits.js";
import type { TextFile } from "../../text/text-file.js";
import { grouped } from "../../text/wording.js";
import { JsonScanner } from "./scanner.js";
import { explainString, explainToken } from "./slips.js";
import { JsonTape } from "./tape.js";
import { decodeString, JsonValue } from "./value.js";

/** Where a game's own format departs from the shared reading rules. */
export interface JsonDialect {
  refuseComments?: boolean;
  acceptRawTabs?: boolean;
  warnOfTrailingCommas?: boolean;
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
  readonly #tape = new JsonTape();
  /** The first character of the current token; empty at the end. */
  #opening = "";
  /** The offset after the last token that was read. */
  end = 0;

  constructor(
    private readonly file: TextFile,
    private readonly dialect: JsonDialect = {},
  ) {
    this.#scanner = new JsonScanner(file.text);
    this.#advance();
  }

  get atEnd(): boolean {
    return this.#opening === "";
  }

  /** Where the next value starts. */
  get offset(): number {
    return this.#scanner.start;
  }

  next(): JsonValue | undefined {
    const index = this.#tape.length;
    return this.#value(0) ? new JsonValue(this.file, this.#tape, index) : undefined;
  }

  get #token(): string {
    return this.file.text.slice(this.offset, this.#scanner.end);
  }

  #advance(): void {
    this.end = this.#scanner.end;
    do this.#scanner.scan();
    while (this.#isSkipped());
    this.#opening = this.file.text.charAt(this.offset);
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
    if (isLast && this.#tape.length > 0 && CUT_TOKEN.test(this.#token)) return this.#fail(explainToken("", what));
    if (!/^\/[/*]/.test(this.#token)) return this.#fail(explainToken(this.#token, what));
    return this.#fail(
      this.dialect.refuseComments ? "This file may not hold comments." : "This comment has no closing */.",
    );
  }

  #value(depth: number): boolean {
    if (this.#tape.length >= MAX_JSON_VALUES) {
      return this.#fail(`The file holds more than the limit of ${grouped(MAX_JSON_VALUES)} JSON values.`, "too-large");
    }
    if (this.#opening === "[") return this.#container("]", depth);
    if (this.#opening === "{") return this.#container("}", depth);
    if (this.#opening === '"') return this.#string();
    return LITERAL.test(this.#token) && !this.#scanner.isBroken ? this.#record() : this.#expected("a value");
  }

  #record(): true {
    this.#tape.add(this.offset, this.#scanner.end);
    this.#advance();
    return true;
  }

  #string(): boolean {
    if (!this.#scanner.isBroken || (this.dialect.acceptRawTabs && onlyHasRawTabs(this.#token))) {
      return this.#record();
    }
    return this.#fail(explainString(this.#token, this.#scanner.end >= this.file.text.length));
  }

  #fieldName(): boolean {
    if (this.#opening !== '"') return this.#expected("a field name or }");
    return this.#string() && (this.#skip(":") || this.#expected("a colon"));
  }

  #skip(punctuation: string): boolean {
    if (this.#opening !== punctuation) return false;
    this.#advance();
    return true;
  }

  #container(closing: "]" | "}", depth: number): boolean {
    if (depth >= MAX_JSON_DEPTH) {
      return this.#fail(`Lists and objects are nested deeper than the limit of ${MAX_JSON_DEPTH}.`, "too-large");
    }
    const index = this.#tape.add(this.offset);
    this.#advance();
    while (!this.#skip(closing)) {
      if ((closing === "}" && !this.#fieldName()) || !this.#value(depth + 1)) return false;
      if (this.#opening === closing) continue;
      const comma = this.offset;
      if (!this.#skip(",")) return this.#expected(`a comma or ${closing}`);
      if (this.dialect.warnOfTrailingCommas && this.#opening === closing) {
        this.file.warn(comma, "trailing-comma", `This comma before ${closing} was skipped.`);
      }
    }
    this.#tape.close(index);
    return true;
  }
}

function onlyHasRawTabs(literal: string): boolean {
  try {
    return JSON.parse(literal.replaceAll("\t", "\\t")) === decodeString(literal);
  } catch {
    return false;
  }
}

/** The one value that a file holds. */
export function parseJson(file: TextFile): JsonValue | undefined {
  const parser = new JsonParser(file);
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
  do scanner.scan();
  while (scanner.isComment);
  return text.slice(scanner.start).trimStart().charAt(0);
}
