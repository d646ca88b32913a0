import type { TextFile } from "../../text/text-file.js";
import { printable, quote, shortened } from "../../text/wording.js";
import { type JsonTape, SERIES_END, type Template } from "./tape.js";

export type JsonKind = "object" | "list" | "string" | "number" | "boolean" | "null";

function kindOf(opening: string | undefined): JsonKind {
  if (opening === '"') return "string";
  if (opening === "{") return "object";
  if (opening === "[") return "list";
  return opening === "t" || opening === "f" ? "boolean" : opening === "n" ? "null" : "number";
}

/** Raw tabs get this far only where the parser was told to accept them. */
export const decodeString = (literal: string): string =>
  literal.includes("\\") ? JSON.parse(literal.replaceAll("\t", "\\t")) : literal.slice(1, -1);

export interface Member {
  name: string;
  /** Where the name stands, which is where a problem with the field as a whole belongs. */
  offset: number;
  value: JsonValue;
}

/** Handles repeated items in bulk, by their templates' numbers. It returns the index of the first unhandled one. */
export type PassKnown = (templates: Uint8Array, from: number) => number;

/** One value of a parsed file. It knows its place and its path, so that any problem can name both. */
export class JsonValue {
  readonly kind: JsonKind;
  readonly offset: number;

  constructor(
    readonly file: TextFile,
    private readonly tape: JsonTape,
    private readonly index: number,
    readonly parent?: JsonValue,
    private readonly key?: string | number,
    /** For a repeated item, its distance in the text from the template that the tape records. */
    private readonly shift = 0,
    private readonly hidden?: string,
  ) {
    this.offset = tape.start(index) + shift;
    this.kind = kindOf(file.text[this.offset]);
  }

  /** A string's content, or any other single value as it was written. Empty for a list or an object. */
  get text(): string {
    if (this.holdsValues) return "";
    return this.kind === "string" ? this.stringAt(this.index) : this.literal;
  }

  /** Such as `rooms[2].sides`. Empty at the top. */
  get path(): string {
    const above = this.parent?.path ?? "";
    if (typeof this.key !== "string") return this.key === undefined ? "" : `${above}[${this.key}]`;
    return `${above}${above && "."}${printable(shortened(this.key, 40))}`;
  }

  /** The subject of a sentence about this value. */
  get subject(): string {
    return this.path || "The file";
  }

  /** The value as a message shows it. */
  get shown(): string {
    if (this.holdsValues) return this.kind === "list" ? "a list" : "an object";
    return this.kind === "string" ? quote(this.text) : shortened(this.text, 30);
  }

  /** Whether a string's content differs from what is written between its quotes. */
  get hasEscapes(): boolean {
    return this.tape.hasEscapes && this.literal.includes("\\");
  }

  get holdsValues(): boolean {
    return this.kind === "list" || this.kind === "object";
  }

  get isEmpty(): boolean {
    return this.holdsValues && this.tape.end(this.index) === this.index + 1;
  }

  /** A list's items. Like `members`, it stops once no more errors can be listed. */
  *items(passKnown?: PassKnown): Generator<JsonValue> {
    const { file, tape } = this;
    const end = this.kind === "list" ? tape.end(this.index) : 0;
    for (let index = this.index + 1, position = 0; index < end && !file.problems.full; ) {
      if (tape.start(index) >= 0) {
        const item = new JsonValue(file, tape, index, this, position++);
        index = item.next;
        yield item;
        continue;
      }
      const templateAt = (at: number) => tape.templates[tape.repeats[at] as number] as Template;
      const first = tape.end(index);
      let at = first;
      for (let offset = ~tape.start(index++), measured = first; !file.problems.full; at++) {
        if (passKnown) at = passKnown(tape.repeats, at);
        if (tape.repeats[at] === SERIES_END) break;
        while (measured < at) offset += templateAt(measured++).length;
        const template = templateAt(at);
        yield new JsonValue(file, tape, template.index, this, position + at - first, offset - template.start);
      }
      position += at - first;
    }
  }

  /** An object's fields as written, repeats included. */
  *members(): Generator<Member> {
    const end = this.kind === "object" ? this.tape.end(this.index) : 0;
    for (let index = this.index + 1; index < end && !this.file.problems.full; ) {
      const offset = this.tape.start(index) + this.shift;
      const name = this.stringAt(index);
      const value = new JsonValue(this.file, this.tape, index + 1, this, name, this.shift);
      index = value.next;
      if (this.hidden === undefined || name.trim().toLowerCase() !== this.hidden) yield { name, offset, value };
    }
  }

  /** Where a character of a string's content stands in the file, in which an escape takes more room. */
  offsetOf(index: number): number {
    const { text } = this.file;
    let at = this.offset + 1;
    for (let passed = 0; passed < index; passed++) at += text[at] !== "\\" ? 1 : text[at + 1] === "u" ? 6 : 2;
    return at;
  }

  /** This value as the top of a file of its own, which must have the same text. */
  asTopOf(file: TextFile): JsonValue {
    return new JsonValue(file, this.tape, this.index, undefined, undefined, this.shift);
  }

  /** This object less one field, whose name is given in lower case. */
  without(field: string): JsonValue {
    return new JsonValue(this.file, this.tape, this.index, this.parent, this.key, this.shift, field);
  }

  error(code: string, message: string): undefined {
    return this.file.error(this.offset, code, message);
  }

  warn(code: string, message: string): void {
    this.file.warn(this.offset, code, message);
  }

  /** Reports that this value is not what the format asks for. */
  mustBe(expected: string, code = "wrong-type"): undefined {
    return this.error(code, `${this.subject} must be ${expected}, but is ${this.shown}.`);
  }

  /** The value as it was written. */
  get literal(): string {
    return this.file.text.slice(this.offset, this.tape.end(this.index) + this.shift);
  }

  // Not `#` names, as Node 20 is slow to call such getters.
  private stringAt(index: number): string {
    const content = this.file.text.slice(
      this.tape.start(index) + this.shift + 1,
      this.tape.end(index) + this.shift - 1,
    );
    return this.tape.hasEscapes && content.includes("\\") ? decodeString(`"${content}"`) : content;
  }

  private get next(): number {
    return this.holdsValues ? this.tape.end(this.index) : this.index + 1;
  }
}
