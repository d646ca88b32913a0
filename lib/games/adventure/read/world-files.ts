import { Fields, readDictionary, readFields } from "../../../formats/json/fields.js";
import { sourceOf, withoutNotes } from "../../../formats/json/notes.js";
import { readList, readString } from "../../../formats/json/readers.js";
import type { JsonValue } from "../../../formats/json/value.js";
import { isHidden, isMadeBySystem } from "../../../formats/system-files.js";
import { GUESSED_ENCODING } from "../../../text/decode.js";
import type { Problems } from "../../../text/problems.js";
import { quote } from "../../../text/wording.js";
import { parseFile, shownPath } from "./parse-file.js";

/** One file of a world. Its field names are the author's own words, so they match exactly. */
export class WorldFile extends Fields<string> {
  static of(object: JsonValue | undefined): WorldFile | undefined {
    const fields = readDictionary(object);
    return object && fields && new WorldFile(object, fields);
  }

  /** A list of strings, which is empty when the field is missing. */
  strings(name: string): string[] {
    return readList(this.values.get(name), readString);
  }
}

/** The files of a world document. Each is parsed only if it is asked for. */
export class WorldFiles {
  readonly #values = new Map<string, JsonValue>();
  /** The files whose encoding had to be guessed. */
  readonly #guessed: Set<string>;
  readonly #opened = new Set<string>();
  #hasSkipped = false;
  readonly problems: Problems;

  constructor(document: JsonValue) {
    this.problems = document.file.problems;
    const fields = readFields(document, ["files", "windows1252"]);
    for (const [path, value] of readDictionary(fields?.required("files")) ?? []) {
      if (/\\|(?:^|\/)\.{0,2}(?:\/|$)/.test(path)) {
        value.error(
          "bad-path",
          `The path ${quote(path)} has a backslash, or an empty, "." or ".." part. Write it as a/b.txt.`,
        );
      } else if (!isHidden(path) && !isMadeBySystem(path)) this.#values.set(path.normalize("NFC"), value);
      else this.#hasSkipped = true;
    }
    this.#guessed = new Set(readList(fields?.optional("windows1252"), readString));
  }

  get paths(): string[] {
    return [...this.#values.keys()];
  }

  has(path: string): boolean {
    return this.#values.has(path.normalize("NFC"));
  }

  /**
   * The document with every file that was not opened, such as a walkthrough, emptied. Their paths stay, since a file's
   * mere presence can change what a word means. It is undefined if all were opened.
   */
  withoutUnopened(): string | undefined {
    if (!this.#hasSkipped && this.paths.every((path) => this.#opened.has(path))) return undefined;
    const files = Array.from(
      this.#values,
      ([path, value]) => `${JSON.stringify(path)}:${this.#opened.has(path) ? withoutNotes(sourceOf(value)) : '""'}`,
    );
    return `{"files":{${files.join(",")}}}`;
  }

  open(path: string): WorldFile | undefined {
    const normalized = path.normalize("NFC");
    const value = this.#values.get(normalized);
    this.#opened.add(normalized);
    if (this.#guessed.has(normalized))
      this.problems.warn("encoding", `${shownPath(path)}: ${GUESSED_ENCODING}`, { path: shownPath(path) });
    return WorldFile.of(value && parseFile(path, value));
  }
}
