import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { MAX_MOVES_BYTES } from "../../lib/text/limits.js";
import { Failure } from "../failure.js";

/** The largest output: a replay, which holds its moves and settings in base64. */
const MAX_OUTPUT_BYTES = 4 * MAX_MOVES_BYTES;

export interface OutputKind {
  flag: string;
  /** What the output is called in messages, such as "a replay". */
  name: string;
  isIn(text: string): boolean;
}

/** Refuses a file, or a link to one, that holds anything but an earlier output of this kind. Call it before the work. */
export function checkReplaceable(location: string, { flag, name, isIn }: OutputKind): void {
  const stats = statSync(location, { throwIfNoEntry: false });
  if (!stats) return void accessSync(dirname(location), constants.W_OK);
  if (stats.isDirectory()) throw new Failure(`${flag} takes a file, but this is a folder: ${location}`);
  if (stats.size === 0 || (stats.size <= MAX_OUTPUT_BYTES && isIn(readFileSync(location, "utf8")))) return;
  throw new Failure(`${flag} would overwrite ${location}, which is not ${name}. Name a new file after ${flag}.`);
}

/** The same for an output that is put in place by renaming, which would replace a pipe or a device with a file. */
export function checkReplaceableFile(location: string, kind: OutputKind): void {
  checkReplaceable(location, kind);
  if (statSync(location, { throwIfNoEntry: false })?.isFile() === false)
    throw new Failure(`${kind.flag} takes a file, but this is a pipe or a device: ${location}`);
}
