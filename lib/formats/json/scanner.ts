export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const OPEN_LIST = 0x5b;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const SLASH = 0x2f;
export const END_OF_TEXT = -1;
export const BACKSLASH = 0x5c;
const SPACE = 0x20;

const isLineBreak = (code: number): boolean => code === 10 || code === 13;
export const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.(?!\d)|(?:\.\d+)?(?:[eE][+-]?\d*)?)/y;
const ESCAPE = /["\\/bfnrt]|u[\da-fA-F]{4}/y;
const WORD = /[^ \t\r\n[\]{}:,"/]*/y;
const REST_OF_LINE = /[^\r\n]*/y;

/**
 * Finds where JSON's tokens start and end. jsonc-parser's scanner also builds their values, at 32 bytes for each space
 * and escape, which a large file has no room for.
 */
export class JsonScanner {
  start = 0;
  end = 0;
  /** The code of the token's first character. */
  opening = END_OF_TEXT;
  /** For a string, number or comment: whether it is cut off or holds something that it may not. */
  isBroken = false;

  constructor(private readonly text: string) {}

  /** Moves on to the next token that is not white space. At the end of the text, that is empty. */
  scan(): void {
    const { text } = this;
    let at = this.end;
    let code = END_OF_TEXT;
    for (; at < text.length; at++, code = END_OF_TEXT) {
      code = text.charCodeAt(at);
      if (code > SPACE || (code !== SPACE && code !== 9 && !isLineBreak(code))) break;
    }
    this.start = at;
    this.opening = code;
    this.isBroken = false;
    switch (code) {
      case QUOTE:
        this.end = this.#endOfString(at + 1);
        return;
      case COMMA:
      case COLON:
      case OPEN_LIST:
      case CLOSE_LIST:
      case OPEN_OBJECT:
      case CLOSE_OBJECT:
        this.end = at + 1;
        return;
      case END_OF_TEXT:
        this.end = at;
        return;
      case SLASH:
        this.end = this.#endOfComment(at + 1);
        return;
      default:
        this.end = isDigit(code) || text[at] === "-" ? this.#endOfNumber(at) : this.#after(WORD, at);
    }
  }

  /** Moves on to the next token that is not a comment either, and returns its `opening`. */
  nextToken(): number {
    do this.scan();
    while (this.isComment);
    return this.opening;
  }

  get isComment(): boolean {
    return this.opening === SLASH && this.end > this.start + 1;
  }

  #endOfNumber(at: number): number {
    const { text } = this;
    let end = at;
    while (end < text.length && isDigit(text.charCodeAt(end))) end++;
    // Nearly every number is a few digits before a comma or a brace.
    const next = text.charCodeAt(end);
    if (end > at && (end === at + 1 || text[at] !== "0") && (next === COMMA || next === CLOSE_OBJECT)) return end;
    end = this.#after(NUMBER, at);
    this.isBroken = end > at && !isDigit(this.text.charCodeAt(end - 1));
    return Math.max(end, at + 1);
  }

  #endOfString(from: number): number {
    const { text } = this;
    let at = from;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) return at + 1;
      if (code === BACKSLASH) {
        at++;
        this.isBroken ||= this.#after(ESCAPE, at) === at;
      } else if (code < SPACE) {
        if (isLineBreak(code)) break;
        this.isBroken = true;
      }
    }
    this.isBroken = true;
    return Math.min(at, text.length);
  }

  #endOfComment(at: number): number {
    const { text } = this;
    if (text[at] === "/") return this.#after(REST_OF_LINE, at);
    if (text[at] !== "*") return at;
    const closing = text.indexOf("*/", at + 1);
    this.isBroken = closing < 0;
    return closing < 0 ? text.length : closing + 2;
  }

  #after(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : at;
  }
}
