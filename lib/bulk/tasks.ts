// Joins pairs to the lines of `generate` by their ids.
import { isDeepStrictEqual } from "node:util";
import { parChecksum } from "../engine/analyse/par-checksum.js";
import type { Game } from "../engine/game.js";
import { MIB } from "../text/limits.js";
import { quote } from "../text/wording.js";
import { asBuffer, blocksOf, LINE_FEED, linesOf } from "./lines.js";
import { type Field, fieldNamed, LineError, missingField, type Pair, readFields } from "./pair.js";
import { UnreadablePairs } from "./unpack.js";

/** A file of tasks as plain data. Its bytes are in shared memory, so a thread gets a copy of the ids alone. */
export interface Tasks {
  /** The tasks' lines, without their prompts and solutions. */
  bytes: Uint8Array;
  /** Where each id's line starts. */
  starts: ReadonlyMap<string, number>;
}

const MAX_TASKS_BYTES = 2047 * MIB;
/** What follows this in a `custom_id` tells one task's samples apart. OpenAI and Anthropic both allow it there. */
const SAMPLE_MARK = "__";
const LEFT_OUT = ["prompt", "solution"];

export const tooManyTasks = (limit: number): string =>
  `The tasks are larger than the limit of ${limit / MIB} MiB. Split them.`;

const taskOfSample = (id: string): string => id.slice(0, Math.max(id.lastIndexOf(SAMPLE_MARK), 0));

function readTask(line: Buffer): { id: string; bytes: Buffer } {
  const fields = readFields(line, "task");
  const id = fieldNamed(fields, "id")?.text;
  if (!id) throw missingField(["id"], fields);
  if (!fieldNamed(fields, "settings") && !fieldNamed(fields, "level"))
    throw missingField(["settings", "level"], fields);
  // A task's own moves must never be scored in place of a pair's missing ones.
  const kept = fields.filter(({ name }) => name !== "moves" && !LEFT_OUT.includes(name));
  return { id, bytes: Buffer.from(`{${kept.map(({ name, written }) => `${JSON.stringify(name)}:${written}`)}}\n`) };
}

/** Reads a file of tasks. One faulty line refuses it whole, since any pair might have meant that line. */
export async function readTasks(chunks: AsyncIterable<Uint8Array>, limit = MAX_TASKS_BYTES): Promise<Tasks> {
  const starts = new Map<string, number>();
  const lines: Buffer[] = [];
  let size = 0;
  for await (const block of blocksOf(chunks, () => MIB)) {
    for (const line of linesOf(block)) {
      try {
        const { id, bytes } = readTask(line.bytes);
        if (starts.has(id)) throw new LineError(`An earlier task has the id ${quote(id)} too.`);
        if (size + bytes.length > limit) throw new UnreadablePairs(tooManyTasks(limit));
        starts.set(id, size);
        lines.push(bytes);
        size += bytes.length;
      } catch (error) {
        throw error instanceof LineError
          ? new UnreadablePairs(`Line ${line.number} of the tasks: ${error.message}`)
          : error;
      }
    }
  }
  if (size === 0) throw new UnreadablePairs("The file of tasks is empty.");
  for (const id of starts.keys())
    if (starts.has(taskOfSample(id)))
      throw new UnreadablePairs(
        `The task ${quote(id)} is named like a sample of ${quote(taskOfSample(id))}. Rename it.`,
      );
  const bytes = new Uint8Array(new SharedArrayBuffer(size));
  for (const [index, start] of [...starts.values()].entries()) bytes.set(lines[index] as Buffer, start);
  return { bytes, starts };
}

export class UnknownId extends LineError {}

/** Where the task that a pair names starts. */
export function findTask(fields: Field[], { starts }: Tasks): number {
  const customId = fieldNamed(fields, "custom_id")?.text;
  const id = customId ?? fieldNamed(fields, "id")?.text;
  if (id === undefined) throw missingField(["id", "custom_id"], fields);
  const start = starts.get(id) ?? starts.get(taskOfSample(customId ?? ""));
  if (start === undefined) throw new UnknownId(`No task has the id ${quote(id)}.`);
  return start;
}

const agree = (a: Field, b: Field): boolean => a.text === b.text || isDeepStrictEqual(a.value, b.value);

/** The fields of a pair's task, and then the pair's own. A field that both have must be the same in both. */
export function withTask(fields: Field[], tasks: Tasks, start: number): Field[] {
  const lines = asBuffer(tasks.bytes);
  const task = readFields(lines.subarray(start, lines.indexOf(LINE_FEED, start)), "task");
  const joined = task.filter(({ name, isNull }) => !isNull || !fieldNamed(fields, name));
  for (const field of fields) {
    const { name } = field;
    const inTask = fieldNamed(task, name);
    // Settings would take the place of the level that a task names.
    const differs = inTask ? !agree(field, inTask) : name === "settings";
    if (differs && !field.isNull) throw new LineError(`The line's ${quote(name)} is not that of its task.`);
    if (!LEFT_OUT.includes(name) && !joined.some((each) => each.name === name && task.includes(each)))
      joined.push(field);
  }
  return joined;
}

/** The par that a pair has from `generate`, unless its level, its par or the game's rules have changed since. */
export function provedPar({ fields, settings }: Pair, game: Game | undefined): number | undefined {
  const par = fieldNamed(fields, "par")?.value;
  const checksum = fieldNamed(fields, "parChecksum")?.value;
  if (!game || !settings || !checksum || typeof par !== "number") return undefined;
  return checksum === parChecksum(game, settings.text, par) ? par : undefined;
}
