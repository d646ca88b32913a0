// Finds where an object's fields were written, which `JSON.parse` does not tell. The text must be valid JSON.
import { MAX_JSON_DEPTH } from "../../text/limits.js";
import { BACKSLASH, CLOSE_LIST, CLOSE_OBJECT, COMMA, OPEN_LIST, OPEN_OBJECT, QUOTE } from "./scanner.js";
import { decodeString } from "./value.js";

interface Span {
  name: string;
  /** The value as it was written. */
  written: string;
}

/** Passes over text with no bracket and no escape. Its bound keeps the pattern's own stack small. */
const FLAT = /(?:[^"[\]{}]*"[^"\\]*"){0,999}[^"[\]{}]*/y;

function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); ; quote = json.indexOf('"', quote + 1)) {
    let escapes = 0;
    while (json.charCodeAt(quote - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return quote + 1;
  }
}

/** The offset of the comma or brace that ends a field, or undefined if its value is nested too deeply. */
function endOfField(json: string, start: number): number | undefined {
  for (let at = start, depth = 0; depth <= MAX_JSON_DEPTH; ) {
    const code = json.charCodeAt(at);
    if (depth === 0 && (code === COMMA || code === CLOSE_OBJECT)) return at;
    if (code === OPEN_LIST || code === OPEN_OBJECT) depth++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    at = code === QUOTE ? endOfString(json, at) : at + 1;
    if (depth === 0) continue;
    FLAT.lastIndex = at;
    FLAT.test(json);
    at = FLAT.lastIndex;
  }
  return undefined;
}

/** An object's fields as they were written, repeats included, or undefined if one is nested too deeply. */
export function spansOf(json: string): Span[] | undefined {
  const spans: Span[] = [];
  for (let at = json.indexOf('"'); at >= 0; ) {
    const nameEnd = endOfString(json, at);
    const start = json.indexOf(":", nameEnd) + 1;
    const end = endOfField(json, start);
    if (end === undefined) return undefined;
    spans.push({ name: decodeString(json.slice(at, nameEnd)), written: json.slice(start, end).trim() });
    at = json.indexOf('"', end);
  }
  return spans;
}
