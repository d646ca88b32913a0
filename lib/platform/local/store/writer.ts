import { randomUUID } from "node:crypto";
import { link, lstat, mkdir, open, readdir, rename, rm, rmdir, unlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hasCode, ignoreMissing, OWN_FOLDER } from "./paths.js";

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
const MAX_PLACINGS = 20;

/** A new or removed name survives a power cut only once its folder is synced. */
async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder.
  if (process.platform === "win32") return;
  const folder = await open(path, "r").catch(ignoreMissing);
  try {
    await folder?.sync();
  } finally {
    await folder?.close();
  }
}

async function makeFolder(path: string): Promise<void> {
  const firstMade = await mkdir(path, { recursive: true });
  for (let made = path; firstMade && made.length >= firstMade.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

/** Atomic, durable changes to the files under one root. A file is written aside in full, then given its name. */
export class FolderWriter {
  readonly #drafts: string;
  #hasSwept = false;

  constructor(readonly root: string) {
    this.#drafts = join(root, OWN_FOLDER, "drafts");
  }

  replace(path: string, bytes: Uint8Array): Promise<void> {
    return this.#write(path, bytes, rename);
  }

  /** Linking fails if the name is taken, whichever process took it. */
  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    try {
      await this.#write(path, bytes, link);
      return true;
    } catch (error) {
      if (hasCode(error, "EEXIST") && (error as NodeJS.ErrnoException).syscall === "link") return false;
      throw error;
    }
  }

  /** Folders left empty go too, except those at the top, which people and watchers hold on to. */
  async remove(path: string): Promise<void> {
    if (!(await lstat(path).catch(ignoreMissing))?.isFile()) return;
    await unlink(path).catch(ignoreMissing);
    let folder = dirname(path);
    try {
      for (; folder !== this.root && dirname(folder) !== this.root; folder = dirname(folder)) await rmdir(folder);
    } catch (error) {
      if (!hasCode(error, "ENOTEMPTY", "EEXIST", "ENOENT", "EBUSY")) throw error;
    }
    await syncFolder(folder);
  }

  async #write(path: string, bytes: Uint8Array, place: typeof link): Promise<void> {
    await makeFolder(this.#drafts);
    if (!this.#hasSwept) await this.#sweepDrafts();
    const draft = join(this.#drafts, randomUUID());
    try {
      await writeFile(draft, bytes, { flag: "wx", flush: true });
      await this.#place(draft, path, place);
    } finally {
      await rm(draft, { force: true });
    }
  }

  async #place(draft: string, path: string, place: typeof link): Promise<void> {
    for (let placings = 1; ; placings++) {
      try {
        await makeFolder(dirname(path));
        await place(draft, path);
        return await syncFolder(dirname(path));
      } catch (error) {
        // Someone removed the folder's last file, and the folder with it.
        if (!hasCode(error, "ENOENT") || placings === MAX_PLACINGS) throw error;
      }
    }
  }

  /** A crash leaves its draft behind. A young one may belong to another process. */
  async #sweepDrafts(): Promise<void> {
    this.#hasSwept = true;
    for (const name of await readdir(this.#drafts)) {
      const draft = join(this.#drafts, name);
      const stats = await lstat(draft).catch(ignoreMissing);
      if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await rm(draft, { force: true });
    }
  }
}
