const codeOf = (character: string): number => character.charCodeAt(0);

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SLASH = 0x2f;
const SPACE = 0x20;
const PUNCTUATION = new Uint8Array(128);
for (const mark of "[]{}:,") PUNCTUATION[codeOf(mark)] = 1;

const isLineBreak = (code: number): boolean => code === 10 || code === 13;
const isSpace = (code: number): boolean => code === SPACE || code === 9 || isLineBreak(code);
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const isPunctuation = (code: number): boolean => code < 128 && PUNCTUATION[code] === 1;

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
  /** For a string, number or comment: whether it is cut off or holds something that it may not. */
  isBroken = false;

  constructor(private readonly text: string) {}

  /** Moves on to the next token that is not white space. At the end of the text, that is empty. */
  scan(): void {
    const { text } = this;
    let at = this.end;
    while (at < text.length && isSpace(text.charCodeAt(at))) at++;
    this.start = at;
    this.isBroken = false;
    this.end = at < text.length ? this.#endOf(text.charCodeAt(at), at) : at;
  }

  get isComment(): boolean {
    return this.end > this.start + 1 && this.text.charCodeAt(this.start) === SLASH;
  }

  #endOf(code: number, at: number): number {
    if (code === QUOTE) return this.#endOfString(at + 1);
    if (isPunctuation(code)) return at + 1;
    if (code === SLASH) return this.#endOfComment(at + 1);
    if (!isDigit(code) && code !== codeOf("-")) return this.#after(WORD, at);
    const end = this.#after(NUMBER, at);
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
