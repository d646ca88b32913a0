// Writes a submission out as its author had it.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withoutCopyMarks } from "../../lib/challenge/entries/copy-numbers.js";
import { clutterReason, isZipName } from "../../lib/challenge/folder/paths.js";
import { NoVerdict } from "./run-command.js";

export interface SubmittedFile {
  /** Its folders and name within the submission, with any zip as a folder. */
  parts: string[];
  /** Whether it was uploaded to Canvas, which renames a second `Main.java` to `Main-1.java`. */
  isFromCanvas: boolean;
  bytes: Uint8Array;
}

/** Reads one entrant's files, the oldest upload first. */
export type SubmittedFiles = () => Promise<SubmittedFile[]>;

/** A numbered name stays if the commands or another file mention it, as they would `data-1.txt`. */
function pathOf(file: SubmittedFile, files: SubmittedFile[], commands: string): string {
  const [top = "", ...rest] = file.parts;
  const plain = rest.length > 0 ? top : withoutCopyMarks(top, file.isFromCanvas);
  const isMentioned = () =>
    commands.includes(top) || files.some((other) => other !== file && Buffer.from(other.bytes).includes(top));
  return [plain === top || isMentioned() ? top : plain, ...rest].filter((part) => !isZipName(part)).join("/");
}

/** Patterns for the commands' words that look like files, such as `Main.java` or `src/*.c`. */
const filesNamedIn = (commands: string): RegExp[] =>
  (commands.match(/[\w*./+-]+/g) ?? [])
    .filter((word) => /[\w*][./][\w*]|^\.\/\w/.test(word))
    .map((word) => new RegExp(`^${word.replace(/^\.\//, "").replace(/[.+]/g, "\\$&").replace(/\*+/g, "[^/]*")}$`));

const endingsOf = (path: string): string[] => path.split("/").map((_, from, parts) => parts.slice(from).join("/"));

/**
 * The folder in which the commands run. People zip a folder around their work, so it goes down into a folder that holds
 * everything, or that alone holds a file which the commands name. It stays above one that they name, such as `src`.
 */
function startAmong(paths: string[], commands: string): string {
  const patterns = filesNamedIn(commands);
  const isNamed = (path: string) => patterns.some((pattern) => pattern.test(path));
  if (paths.some(isNamed)) return "";
  const named = paths.filter((path) => endingsOf(path).some(isNamed));
  const [folder, ...others] = new Set((named.length > 0 ? named : paths).map((path) => /^[^/]+\//.exec(path)?.[0]));
  if (!folder || others.length > 0 || commands.split(/[^\w-]+/).includes(folder.slice(0, -1))) return "";
  const below = paths.flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []));
  return folder + startAmong(below, commands);
}

/** Writes the files into a new folder, a later upload over an earlier one. It gives the folder in there to start in. */
export async function unpack(read: SubmittedFiles, folder: string, commands: string): Promise<string> {
  const files = await read();
  const byPath = new Map(files.map((file) => [pathOf(file, files, commands), file.bytes]));
  try {
    for (const [path, bytes] of byPath) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      // An upload loses the mark that a script may be run.
      writeFileSync(join(folder, path), bytes, { mode: 0o755 });
    }
  } catch (error) {
    throw new NoVerdict(`The program's files could not be unpacked (${(error as NodeJS.ErrnoException).code}).`);
  }
  const work = [...byPath.keys()].filter((path) => !clutterReason(path));
  return startAmong(work, commands);
}
