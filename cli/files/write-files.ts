import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "../../lib/platform/local/store/paths.js";

// A failed write leaves no part of a file, and leaves the file that it was to replace.

export function replaceFile(location: string, text: string | Uint8Array): void {
  const draft = `${dirname(location)}/.movejudge-${process.pid}.draft`;
  try {
    writeFileSync(draft, text);
    renameSync(draft, location);
  } catch (error) {
    rmSync(draft, { force: true });
    throw Object.assign(error as Error, { dest: location, path: location });
  }
}

/** Writes many files, making their folders as needed. A new file needs no draft, which halves its cost. */
export function fileWriter(): (location: string, text: string | Uint8Array) => void {
  const folders = new Set<string>();
  return (location, text) => {
    const folder = dirname(location);
    if (!folders.has(folder)) mkdirSync(folder, { recursive: true });
    folders.add(folder);
    try {
      writeFileSync(location, text, { flag: "wx", encoding: "utf8" });
    } catch (error) {
      if (hasCode(error, "EEXIST")) return replaceFile(location, text);
      rmSync(location, { force: true });
      throw Object.assign(error as Error, { path: location });
    }
  };
}

export type Batch = [location: string, text: string][];

export function writeBatch(batch: Batch): void {
  const write = fileWriter();
  for (const [location, text] of batch) write(location, text);
}
