import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CLI = resolve("dist/cli.cjs");

/** Runs the built command line. */
export function movejudge(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    ...options,
  });
  return { status, stdout, stderr };
}

/** Writes files, and deletes those given as null. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content === null) rmSync(join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A folder with these files, which lasts until the test ends. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "movejudge-test-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}

/** Every file of a folder by its path: its text, or its bytes for the encoding `null`. */
export function filesIn(folder, encoding = "utf8") {
  const items = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((item) => item.isFile());
  const paths = items.map((item) => join(item.parentPath, item.name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, encoding)]));
}

/** The files that `grade` and the service have in common. */
export const resultsIn = (folder) =>
  Object.fromEntries(
    Object.entries(filesIn(folder)).filter(
      ([path]) => !["index.html", "similar.csv", ".movejudge-files.json"].includes(path),
    ),
  );
