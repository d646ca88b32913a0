import { isUtf8 } from "node:buffer";
import { parseNatively, quickValueOf, restringified } from "../formats/json/native.js";
import { JsonParser } from "../formats/json/parser.js";
import { spansOf } from "../formats/json/spans.js";
import { MAX_LINE_BYTES, MIB } from "../text/limits.js";
import { Problems } from "../text/problems.js";
import { TextFile } from "../text/text-file.js";
import { didYouMean, quote } from "../text/wording.js";

/** Thrown for a line that gets an error in place of a report. */
export class LineError extends Error {}

/** A top-level field of a line. It keeps its text beside its value, because parsing rounds a long number. */
export class Field {
  constructor(
    readonly name: string,
    /** What `JSON.parse` gives for the field. */
    readonly value: unknown,
    readonly written: string,
  ) {}

  get isString(): boolean {
    return typeof this.value === "string";
  }

  get isNull(): boolean {
    return this.value === null;
  }

  /** A string's content, or any other value as it was written. */
  get text(): string {
    return typeof this.value === "string" ? this.value : this.written;
  }

  /** The field as a file, by the API's rule: a string's content, or `JSON.stringify` of any other value. */
  get file(): Buffer {
    return Buffer.from(typeof this.value === "string" ? this.value : restringified(this.value, this.written));
  }

  /** That file as the quick readers take it. */
  get parsed(): unknown {
    return typeof this.value === "string" ? quickValueOf(this.value) : this.value;
  }
}

export interface Pair {
  fields: Field[];
  moves: Field;
  /** A line must have `settings` or `level`. */
  settings?: Field;
  level?: string;
  game?: string;
}

/**
 * Explains a syntax error with our own parser's message, since those of `JSON.parse` differ between releases of Node.
 */
function explainSyntaxError(line: string): string {
  const file = new TextFile(line, new Problems("pairs"));
  const parser = new JsonParser(file, { refuseComments: true, warnOfTrailingCommas: true });
  parser.next();
  const [problem] = file.problems.list();
  if (!problem && parser.atEnd) return "The line is not JSON.";
  const opening = `The line is not JSON, from column ${problem?.column ?? parser.offset + 1} on.`;
  if (problem?.code === "trailing-comma") return `${opening} Remove this comma.`;
  return problem ? `${opening} ${problem.message}` : opening;
}

/** The fields of a line, in the order written and with any repeats. `kind` is what an error calls the line. */
export function readFields(line: Buffer, kind: string): Field[] {
  if (line.length > MAX_LINE_BYTES)
    throw new LineError(`The line is longer than the limit of ${MAX_LINE_BYTES / MIB} MiB.`);
  if (!isUtf8(line)) throw new LineError("The line is not valid UTF-8. Save the file as UTF-8.");
  const text = line.toString();
  const object = parseNatively(text) as Record<string, unknown> | undefined;
  const isOtherValue = object !== undefined && (typeof object !== "object" || object === null || Array.isArray(object));
  const spans = object === undefined || isOtherValue ? undefined : spansOf(text);
  if (!object || !spans) {
    const cause = isOtherValue ? "The line is not a JSON object." : explainSyntaxError(text);
    throw new LineError(`${cause} Write each ${kind} as one JSON object, on a line of its own.`);
  }
  // The object holds only the last value of a repeated name.
  const hasRepeats = spans.length > Object.keys(object).length;
  return spans.map(({ name, written }) => new Field(name, hasRepeats ? JSON.parse(written) : object[name], written));
}

export function missingField(wanted: string[], fields: Field[]): LineError {
  const misspelt = fields.find(({ name }) => !wanted.includes(name) && didYouMean(name, wanted));
  const hint = misspelt ? ` It has ${quote(misspelt.name)}.${didYouMean(misspelt.name, wanted)}` : "";
  return new LineError(`The line needs ${wanted.map(quote).join(" or ")}.${hint}`);
}

/**
 * Finds the last field of a name, as `JSON.parse` does. `null` counts as missing, because tables export empty cells so.
 */
export function fieldNamed(fields: Field[], wanted: string): Field | undefined {
  const field = fields.findLast(({ name }) => name === wanted);
  return field?.isNull ? undefined : field;
}

export function pairOf(fields: Field[]): Pair {
  // `null` moves mean that a model gave no answer, which must count as an invalid answer and not as a faulty line.
  const moves = fields.findLast(({ name }) => name === "moves");
  const settings = fieldNamed(fields, "settings");
  const level = fieldNamed(fields, "level")?.text;
  if (!moves) throw missingField(["moves"], fields);
  if (!settings && level === undefined) {
    if (fieldNamed(fields, "custom_id")) throw new LineError("The line has no level. Name its tasks with --tasks.");
    throw missingField(["settings", "level"], fields);
  }
  return { fields, moves, settings, level, game: fieldNamed(fields, "game")?.text };
}

/**
 * The fields that are copied to the output, each followed by a comma: all but the pair itself and those that the output
 * has `replaced`. With `settings`, `level` is a label and is copied too.
 */
export function otherFields(fields: Field[], replaced: readonly string[]): string {
  let text = "";
  for (const field of fields) {
    const { name } = field;
    if (name === "moves" || name === "settings" || name === "game" || replaced.includes(name)) continue;
    if (name !== "level" || fieldNamed(fields, "settings")) text += `${JSON.stringify(name)}:${field.written},`;
  }
  return text;
}
