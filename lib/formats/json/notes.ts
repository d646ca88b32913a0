// Removes what an author wrote for themselves from valid JSON, and leaves the rest as it was typed.
import { CLOSE_LIST, CLOSE_OBJECT, COMMA, END_OF_TEXT, JsonScanner, OPEN_LIST, OPEN_OBJECT } from "./scanner.js";
import type { JsonValue } from "./value.js";

function passValue(scanner: JsonScanner): void {
  let depth = 0;
  do {
    const token = scanner.nextToken();
    if (token === OPEN_LIST || token === OPEN_OBJECT) depth++;
    else if (token === CLOSE_LIST || token === CLOSE_OBJECT) depth--;
  } while (depth > 0 && scanner.opening !== END_OF_TEXT);
}

/** Any value as it was written, a list or an object too. */
export function sourceOf({ file, offset }: JsonValue): string {
  const scanner = new JsonScanner(file.text);
  scanner.end = offset;
  passValue(scanner);
  return file.text.slice(offset, scanner.end);
}

/** The text without its comments, and without the fields whose names stand at the given offsets. */
export function withoutNotes(text: string, fields?: ReadonlySet<number>): string {
  if (!fields?.size && !text.includes("//") && !text.includes("/*")) return text;
  const scanner = new JsonScanner(text);
  const kept: string[] = [];
  /** Where the last token that was kept lies in `kept`. */
  let last = -1;
  let isAfterField = false;
  for (let from = 0; from < text.length; from = scanner.end) {
    scanner.scan();
    if (scanner.isComment) continue;
    if (fields?.has(scanner.start)) {
      scanner.nextToken();
      passValue(scanner);
      isAfterField = true;
      continue;
    }
    // A field takes the comma after it along, or else the one before it.
    if (isAfterField && scanner.opening !== COMMA && kept[last] === ",") kept[last] = "";
    if (!isAfterField || scanner.opening !== COMMA)
      last = kept.push(text.slice(from, scanner.start), text.slice(scanner.start, scanner.end)) - 1;
    isAfterField = false;
  }
  return kept.join("");
}
