import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "../../lib/platform/local/store/paths.js";
import type { Problem } from "../../lib/text/problems.js";
import { listed, quote } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { showProblems } from "../terminal/output.js";
import { MANIFEST } from "./local-files.js";
import { fileWriter, replaceFile } from "./write-files.js";

const folded = (path: string): string => path.normalize("NFC").toLowerCase();

function readManifest(root: string): string[] {
  try {
    const paths: unknown[] = JSON.parse(readFileSync(`${root}/${MANIFEST}`, "utf8")).files;
    return paths.filter(
      (path): path is string => typeof path === "string" && !/(?:^|[/\\])\.{0,2}(?:[/\\]|$)/.test(path),
    );
  } catch {
    return [];
  }
}

/** The zips and folders of many entrants' files that these reports came from. */
const batchesOf = (paths: readonly string[]): Set<string> =>
  new Set(paths.flatMap((path) => /^(?:batches\/([^/]+)|([^/]+\.zip))\//i.exec(path)?.slice(1).join("") ?? []));

/** A batch that was named on the command line is easily left off the next one. */
function lostBatches(stale: readonly string[], paths: readonly string[]): Problem[] {
  const earlier = batchesOf(stale);
  const present = earlier.size > 0 ? batchesOf(paths) : earlier;
  const lost = [...earlier].filter((batch) => !present.has(batch));
  if (lost.length === 0) return [];
  const finding = `The earlier results had entries from ${listed(lost.map(quote), "and")}, and these have none.`;
  const remedy = "To keep those grades, name each batch on the command line again, or put it in batches/.";
  return [{ severity: "warning", code: "lost-batch", file: "batches", message: `${finding} ${remedy}` }];
}

/** A folder of results. It keeps a list of the files written to it, and deletes no others. */
export class OutputFolder {
  readonly root: string;
  readonly #written: Set<string>;
  readonly #write = fileWriter();

  constructor(location: string) {
    mkdirSync(location, { recursive: true });
    this.root = realpathSync(location);
    this.#written = new Set(readManifest(this.root));
  }

  /** Refuses if any of these would replace a file that was not written here. Gives the files that would be stale. */
  check(paths: readonly string[]): string[] {
    const tops = new Set(readdirSync(this.root).map((name) => name.toLowerCase()));
    // The first test saves a look at the disk for each report of a new folder.
    const exists = (path: string) =>
      tops.has(path.split("/", 1)[0]?.toLowerCase() ?? "") && existsSync(`${this.root}/${path}`);
    const coming = new Set(paths);
    const stale = [...this.#written].filter((path) => !coming.has(path));
    // On some disks, the report of a renamed entry already answers to its new name.
    const renamed = new Set(stale.map(folded));
    const foreign = paths.find((path) => !this.#written.has(path) && exists(path) && !renamed.has(folded(path)));
    if (foreign) {
      throw new Failure(
        `${this.root}/${foreign} was not written by movejudge and would be replaced. Move it, or choose another --out.`,
      );
    }
    return stale;
  }

  /** Lists the files to come before any is written, so that a crash strands none, and deletes those not among them. */
  prepare(paths: readonly string[]): Problem[] {
    const stale = this.check(paths);
    const warnings = lostBatches(stale, paths);
    showProblems(warnings);
    for (const path of stale) this.#remove(path);
    this.#written.clear();
    for (const path of paths) this.#written.add(path);
    this.#saveManifest();
    return warnings;
  }

  /** Like `prepare`, but keeps the files that were written before. */
  extend(paths: readonly string[]): void {
    this.prepare([...new Set([...this.#written, ...paths])]);
  }

  /** Writes a prepared file. Without text, it turned out not to be needed. */
  write(path: string, text: string | Uint8Array | undefined): void {
    if (text !== undefined) this.#write(this.locationOf(path), text);
    else this.drop([path]);
  }

  /** Gives up prepared files, and deletes any earlier ones of those names. */
  drop(paths: readonly string[]): void {
    for (const path of paths) {
      this.#remove(path);
      this.#written.delete(path);
    }
    if (paths.length > 0) this.#saveManifest();
  }

  locationOf(path: string): string {
    return `${this.root}/${path}`;
  }

  #remove(path: string): void {
    try {
      rmSync(`${this.root}/${path}`, { force: true });
      for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) rmdirSync(`${this.root}/${folder}`);
    } catch (error) {
      if (!hasCode(error, "ENOTEMPTY", "EEXIST", "ENOENT", "ENOTDIR", "ERR_FS_EISDIR")) throw error;
    }
  }

  #saveManifest(): void {
    replaceFile(`${this.root}/${MANIFEST}`, `${JSON.stringify({ format: 1, files: [...this.#written] })}\n`);
  }
}
