// Turns a JSON list into JSON lines as it streams by, without parsing its items.
import { CLOSE_LIST, CLOSE_OBJECT, COMMA, OPEN_LIST, OPEN_OBJECT, QUOTE } from "../formats/json/scanner.js";
import { skipBom } from "../text/decode.js";
import { asBuffer, LINE_FEED } from "./lines.js";

const BACKSLASH = 0x5c;
const SPACE = 0x20;
const TAB = 9;
const CARRIAGE_RETURN = 13;

const isBlank = (byte: number): boolean =>
  byte === SPACE || byte === TAB || byte === LINE_FEED || byte === CARRIAGE_RETURN;
const isInWord = (byte: number): boolean => /[\w.+-]/.test(String.fromCharCode(byte));

/** Whether a file's first bytes open a list of objects. */
export const opensList = (opening: Uint8Array): boolean =>
  /^\s*\[\s*(?:[{\]]|$)/.test(asBuffer(opening).toString("latin1", skipBom(opening, 0)));

/** Puts each item of a list on a line. What follows the list is read likewise, so that joined files lose nothing. */
export class ListSplitter {
  /** How many lists and objects are open, not counting the list of items. */
  #depth = 0;
  #isInList = false;
  #isInString = false;
  #isEscaped = false;
  #isAfterBlank = false;
  #last = LINE_FEED;

  get isCutOff(): boolean {
    return this.#isInList;
  }

  linesIn(chunk: Uint8Array): Uint8Array {
    const lines = Buffer.allocUnsafe(chunk.length + 1);
    let size = 0;
    for (const byte of chunk) {
      const written = this.#isInString ? this.#inString(byte) : this.#outsideString(byte);
      if (written === undefined || (written === LINE_FEED && this.#last === LINE_FEED)) continue;
      // White space is dropped, but never so that "1 2" becomes 12.
      if (this.#isAfterBlank && isInWord(this.#last) && isInWord(written)) lines[size++] = SPACE;
      this.#isAfterBlank = false;
      lines[size++] = written;
      this.#last = written;
    }
    return lines.subarray(0, size);
  }

  #inString(byte: number): number | undefined {
    this.#isInString = this.#isEscaped || byte !== QUOTE;
    this.#isEscaped = !this.#isEscaped && byte === BACKSLASH;
    if (byte !== LINE_FEED) return byte;
    // A string cannot hold a line break. A tab is just as invalid there, and keeps the item on its line.
    if (this.#isInList) return TAB;
    this.#isInString = false;
    return this.#outsideString(byte);
  }

  #outsideString(byte: number): number | undefined {
    const endsItem = this.#isInList ? this.#depth === 0 && (byte === COMMA || byte === CLOSE_LIST) : byte === LINE_FEED;
    if (endsItem) {
      this.#isInList &&= byte === COMMA;
      this.#depth = 0;
      return LINE_FEED;
    }
    if (isBlank(byte)) {
      this.#isAfterBlank = true;
      return undefined;
    }
    if (byte === OPEN_LIST && this.#depth === 0 && !this.#isInList) {
      this.#isInList = true;
      return undefined;
    }
    if (byte === OPEN_LIST || byte === OPEN_OBJECT) this.#depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) this.#depth--;
    this.#isInString = byte === QUOTE;
    return byte;
  }
}
