import { isUtf8 } from "node:buffer";
import { JsonParser } from "../formats/json/parser.js";
import { MAX_LINE_BYTES, MIB } from "../text/limits.js";
import { Problems } from "../text/problems.js";
import { TextFile } from "../text/text-file.js";
import { didYouMean, quote } from "../text/wording.js";
import { type Field, fieldsOf, JsonSlip } from "./fields.js";

/** Why a line gets no report. */
export class LineError extends Error {}

export interface Pair {
  fields: Field[];
  moves: Field;
  /** One of these two is given. */
  settings?: Field;
  level?: string;
  game?: string;
}

const ONE_A_LINE = "Write each pair as one JSON object, on a line of its own.";

/** The words are our own parser's, since those of `JSON.parse` differ between releases of Node. */
function explainSlip(line: Buffer, offset: number): string {
  const file = new TextFile(line.toString(), new Problems("pairs"));
  new JsonParser(file, { refuseComments: true }).next();
  const cause = file.problems.list()[0]?.message;
  const column = line.toString("utf8", 0, offset).length + 1;
  return `The line is not JSON, from column ${column} on. ${cause ? `${cause} ` : ""}${ONE_A_LINE}`;
}

function readFields(line: Buffer): Field[] {
  if (line.length > MAX_LINE_BYTES)
    throw new LineError(`The line is longer than the limit of ${MAX_LINE_BYTES / MIB} MiB.`);
  if (!isUtf8(line)) throw new LineError("The line is not valid UTF-8. Save the file as UTF-8.");
  try {
    const fields = fieldsOf(line);
    if (fields) return fields;
  } catch (error) {
    throw error instanceof JsonSlip ? new LineError(explainSlip(line, error.offset)) : error;
  }
  throw new LineError(`The line is not a JSON object. ${ONE_A_LINE}`);
}

function missing(wanted: string[], fields: Field[]): LineError {
  const slip = fields.find(({ name }) => !wanted.includes(name) && didYouMean(name, wanted));
  const hint = slip ? ` It has ${quote(slip.name)}.${didYouMean(slip.name, wanted)}` : "";
  return new LineError(`The line needs ${wanted.map(quote).join(" or ")}.${hint}`);
}

/** As in JSON, the last of a name counts. A table writes `null` for a cell that it lacks. */
export function fieldNamed(fields: Field[], wanted: string): Field | undefined {
  const field = fields.findLast(({ name }) => name === wanted);
  return field?.isNull ? undefined : field;
}

export function readPair(line: Buffer): Pair {
  const fields = readFields(line);
  // A model that gave no answer has still been asked, so `null` here is an invalid answer and not a missing one.
  const moves = fields.findLast(({ name }) => name === "moves");
  const settings = fieldNamed(fields, "settings");
  const level = fieldNamed(fields, "level")?.text;
  if (!moves) throw missing(["moves"], fields);
  if (!settings && level === undefined) throw missing(["settings", "level"], fields);
  return { fields, moves, settings, level, game: fieldNamed(fields, "game")?.text };
}

/** The fields that come back, each with a comma after it. Beside `settings`, a `level` is only a label. */
export function otherFields({ fields, settings }: Pair): string {
  let text = "";
  for (const field of fields) {
    const { name } = field;
    const isOurs = name === "moves" || name === "settings" || name === "game" || name === "report";
    if (!isOurs && (name !== "level" || settings)) text += `${JSON.stringify(name)}:${field.written},`;
  }
  return text;
}
