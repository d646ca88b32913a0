import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "../../lib/platform/local/store/paths.js";
import { Failure } from "../failure.js";
import { MANIFEST } from "./local-files.js";
import { checkNothingIsLost, type Origin, wouldLose } from "./lost-results.js";
import { fileWriter, replaceFile, type Writable } from "./write-files.js";

/** Paths that can be iterated several times. For a large class they are generated each time, to save memory. */
type Paths = Iterable<string>;

const PATHS_IN_A_PIECE = 1000;

const folded = (path: string): string => path.normalize("NFC").toLowerCase();

function readManifest(root: string): Origin & { paths: string[] } {
  try {
    const { files, source, batches }: Origin & { files: unknown[] } = JSON.parse(
      readFileSync(`${root}/${MANIFEST}`, "utf8"),
    );
    const paths = files.filter(
      (path): path is string => typeof path === "string" && !/(?:^|[/\\])\.{0,2}(?:[/\\]|$)/.test(path),
    );
    return { paths, source, batches };
  } catch {
    return { paths: [] };
  }
}

function* manifestOf(
  paths: Paths,
  dropped: ReadonlySet<string>,
  { source = "", batches = [] }: Origin,
): Generator<string> {
  const piece: string[] = [];
  yield `{"format":1,"source":${JSON.stringify(source)},"batches":${JSON.stringify(batches)},"files":[`;
  for (const path of paths) {
    if (dropped.size > 0 && dropped.has(path)) continue;
    if (piece.length === PATHS_IN_A_PIECE) yield `${JSON.stringify(piece.splice(0)).slice(1, -1)},`;
    piece.push(path);
  }
  yield `${JSON.stringify(piece).slice(1)}}\n`;
}

/** A folder of results. It keeps a list of the files written to it, and deletes no others. */
export class OutputFolder {
  readonly root: string;
  readonly earlier: Origin;
  readonly #origin: Origin;
  #listed: Paths;
  readonly #dropped = new Set<string>();
  readonly #write = fileWriter();

  /** A folder whose files have another source is refused. */
  constructor(location: string, origin: Origin = {}) {
    mkdirSync(location, { recursive: true });
    this.root = realpathSync(location);
    const { paths, ...earlier } = readManifest(this.root);
    this.earlier = earlier;
    this.#origin = { ...earlier, ...origin };
    this.#listed = paths;
    if (earlier.source && earlier.source !== this.#origin.source) throw wouldLose(this.root, earlier.source);
  }

  /** Refuses if any of these would replace a file that was not written here. Gives the files that would be stale. */
  check(paths: Paths): string[] {
    const tops = new Set(readdirSync(this.root).map((name) => name.toLowerCase()));
    if (tops.size === 0) return [];
    // The first test saves a look at the disk for each report of a new folder.
    const exists = (path: string) =>
      tops.has(path.split("/", 1)[0]?.toLowerCase() ?? "") && existsSync(`${this.root}/${path}`);
    const written = this.#written();
    const taken: string[] = [];
    const stale = new Set(written);
    for (const path of paths) if (!stale.delete(path) && !written.has(path) && exists(path)) taken.push(path);
    // On a disk that ignores case, a renamed entry's old report already exists under its new name.
    const renamed = new Set(Array.from(stale, folded));
    const foreign = taken.find((path) => !renamed.has(folded(path)));
    if (foreign) {
      throw new Failure(
        `${this.root}/${foreign} was not written by movejudge and would be replaced. Move it, or choose another --out.`,
      );
    }
    return [...stale];
  }

  /**
   * Records the files to be written, so that a crash leaves none unlisted, and deletes the earlier files not among
   * them.
   */
  prepare(paths: Paths): void {
    const stale = this.check(paths);
    checkNothingIsLost(this.root, this.earlier, stale, paths);
    for (const path of stale) this.#remove(path);
    this.#listed = paths;
    this.#dropped.clear();
    this.#saveManifest();
  }

  /** Like `prepare`, but keeps the files that were written before. */
  extend(paths: readonly string[]): void {
    this.prepare([...new Set([...this.#written(), ...paths])]);
  }

  /** Writes a prepared file, or drops it if there is no text. */
  write(path: string, text: Writable | undefined): void {
    if (text !== undefined) this.#write(this.locationOf(path), text);
    else this.drop([path]);
  }

  /** Gives up prepared files, and deletes any earlier ones of those names. */
  drop(paths: readonly string[]): void {
    for (const path of paths) {
      this.#remove(path);
      this.#dropped.add(path);
    }
    if (paths.length > 0) this.#saveManifest();
  }

  locationOf(path: string): string {
    return `${this.root}/${path}`;
  }

  #written(): Set<string> {
    const written = new Set(this.#listed);
    for (const path of this.#dropped) written.delete(path);
    return written;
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
    replaceFile(`${this.root}/${MANIFEST}`, manifestOf(this.#listed, this.#dropped, this.#origin));
  }
}
