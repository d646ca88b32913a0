import {
  accessSync,
  closeSync,
  constants,
  type Dirent,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { join, sep } from "node:path";
import { type ChallengeFile, NOT_A_FILE, type ReadFile } from "../../lib/challenge/folder/files.js";
import { explain, Failure } from "../failure.js";

/** Marks a folder of results, and lists the files that were written there. */
export const MANIFEST = ".movejudge-files.json";

export interface LocalFile extends ChallengeFile {
  location: string;
}

export function readAt(location: string, range?: { start: number; end: number }): Uint8Array {
  if (!range) return readFileSync(location);
  const bytes = Buffer.allocUnsafe(range.end - range.start);
  const descriptor = openSync(location, "r");
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, range.start));
  } finally {
    closeSync(descriptor);
  }
}

export function readerOf(files: readonly LocalFile[]): ReadFile {
  let locations: Map<string, string> | undefined;
  const locationOf = (file: ChallengeFile & Partial<LocalFile>) => {
    if (file.location !== undefined) return file.location;
    locations ??= new Map(files.map(({ path, location }) => [path, location]));
    return locations.get(file.path) ?? file.path;
  };
  return async (file, range) => {
    const location = locationOf(file);
    const size = file.size;
    // The listing gave the size, which saves asking for it again. A file that has since changed is read anew.
    const bytes = readAt(location, range ?? { start: 0, end: size + 1 });
    return range || bytes.length === size ? bytes : readAt(location);
  };
}

const isInEntrantsFolder = (path: string): boolean => /^(?:entries|batches)\/[^/]+\//i.test(path);

/** Whether a file is a link in an entrant's folder. It is not followed, as it could point at somebody else's answer. */
const isEntrantsLink = (path: string, item: Dirent): boolean => item.isSymbolicLink() && isInEntrantsFolder(path);

/** A file's size. It throws for an unreadable file, which would otherwise stop the grading halfway. */
function readableSize(location: string, { mode, size }: Stats): number {
  if ((mode & 0o444) !== 0o444) accessSync(location, constants.R_OK);
  return size;
}

const errorOf = (name: string, error: unknown): string =>
  name.includes("\ufffd")
    ? "Its name is not valid UTF-8. Rename it, or grade the zip that it came from."
    : `It cannot be read. ${explain(error).replace(/:.*/, ".")}`;

/** Every file in a folder, as `prefix` and its path. Git's own folder and folders of results are passed over. */
export function listFolder(root: string, prefix = "", outputFolder?: string): LocalFile[] {
  const files: LocalFile[] = [];
  const walk = (folder: string, above: string, ancestors: string[]) => {
    const items = readdirSync(folder, { withFileTypes: true });
    // A manifest in an entrant's folder marks no results: they may have run movejudge and sent its output along.
    const isResults = !isInEntrantsFolder(above) && items.some(({ name }) => name === MANIFEST);
    if (ancestors.length > 1 && (folder === outputFolder || isResults)) return;
    const within = join(folder, sep);
    for (const item of items) {
      const path = above + item.name;
      const location = within + item.name;
      const unusable = (error: string) => files.push({ path, location, size: 0, error });
      if (item.name === ".git") continue;
      try {
        const stats = isEntrantsLink(path, item) ? undefined : item.isDirectory() ? item : statSync(location);
        const real = item.isSymbolicLink() && stats?.isDirectory() ? realpathSync(location) : location;
        if (stats?.isDirectory() && !ancestors.includes(real)) walk(real, `${path}/`, [...ancestors, real]);
        else if (stats?.isFile() && "size" in stats)
          files.push({ path, location, size: readableSize(location, stats) });
        else unusable(NOT_A_FILE);
      } catch (error) {
        unusable(errorOf(item.name, error));
      }
    }
  };
  const top = realpathSync(root);
  walk(top, prefix, [top]);
  return files;
}

export function fileAt(location: string, path = location): LocalFile {
  const stats = statSync(location);
  if (stats.isDirectory()) throw new Failure(`This is a folder, not a file: ${location}`);
  if (!stats.isFile()) throw new Failure(`This is a pipe or a device. Save it as a file first: ${location}`);
  return { path, location, size: stats.size };
}
