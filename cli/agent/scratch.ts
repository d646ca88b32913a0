import { cpSync, existsSync, lstatSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { MANIFEST } from "../files/local-files.js";
import { type CommandResult, NoVerdict, type Runner, type Step } from "./run-command.js";
import type { Mount } from "./sandbox.js";

/** Lends `work` an empty folder. */
export async function inScratch<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), "movejudge-"));
  try {
    return await work(folder);
  } finally {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // A program can leave a folder that cannot be emptied, which has no bearing on its grade.
    }
  }
}

/** Whether a file is copied into the sandbox. Git's history may hold the seed, and earlier results hold all answers. */
function isCopied(path: string): boolean {
  const stats = lstatSync(path);
  if (stats.isDirectory()) return basename(path) !== ".git" && !existsSync(join(path, MANIFEST));
  return stats.isFile() || stats.isSymbolicLink();
}

export function copiesOf(mounts: Mount[], scratch: string): Mount[] {
  return mounts.flatMap(({ source, target }, index) => {
    const copy = join(scratch, String(index));
    try {
      cpSync(source, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter: isCopied });
    } catch (error) {
      throw new NoVerdict(`The program's files could not be copied. ${(error as Error).message}.`);
    }
    return existsSync(copy) ? { source: copy, target } : [];
  });
}

/** Builds among `files`, and runs every other step on a fresh copy, so that nothing is carried to the next level. */
export const onCopies =
  (files: Mount[], run: (mounts: Mount[], step: Step) => Promise<CommandResult>): Runner =>
  (step) =>
    step.isBuild ? run(files, step) : inScratch((scratch) => run(copiesOf(files, scratch), step));
