import { randomUUID } from "node:crypto";
import {
  closeSync,
  fsync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { promisify } from "node:util";
import { hasCode, OWN_FOLDER, statsOf, unlessMissing } from "./paths.js";
import { SMALL_FILE_BYTES } from "./reader.js";

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
const MAX_TRIES = 20;

const flush = promisify(fsync);

/** Each folder's next sync. It has not begun, so every write until now can share it. */
const comingSyncs = new Map<string, Promise<void>>();

/** A new or removed name survives a power cut only once its folder is synced. */
function syncFolder(path: string): Promise<void> {
  const begin = async () => {
    await new Promise((resolve) => setImmediate(resolve));
    comingSyncs.delete(path);
    // Windows cannot sync a folder.
    const folder = process.platform === "win32" ? undefined : unlessMissing(() => openSync(path, "r"));
    if (folder !== undefined) await flush(folder).finally(() => closeSync(folder));
  };
  const sync = comingSyncs.get(path) ?? begin();
  comingSyncs.set(path, sync);
  return sync;
}

async function writeDraft(draft: string, bytes: Uint8Array, mayBeLost: boolean): Promise<void> {
  if (bytes.length > SMALL_FILE_BYTES) return writeFile(draft, bytes, { flag: "wx", flush: !mayBeLost });
  const file = openSync(draft, "wx");
  try {
    writeFileSync(file, bytes);
    if (!mayBeLost) await flush(file);
  } finally {
    closeSync(file);
  }
}

/**
 * Atomic changes to the files under one root. A file is written aside in full, then given its name.
 * A change is durable too, unless it `mayBeLost`: then a power cut can undo it, or leave the file torn.
 */
export class FolderWriter {
  readonly #drafts: string;
  #hasSwept = false;

  constructor(readonly root: string) {
    this.#drafts = join(root, OWN_FOLDER, "drafts");
  }

  replace(path: string, bytes: Uint8Array, mayBeLost = false): Promise<void> {
    return this.#write(path, bytes, renameSync, mayBeLost);
  }

  /** Linking fails if the name is taken, whichever process took it. */
  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    try {
      await this.#write(path, bytes, linkSync, false);
      return true;
    } catch (error) {
      if (hasCode(error, "EEXIST") && (error as NodeJS.ErrnoException).syscall === "link") return false;
      throw error;
    }
  }

  /** Folders left empty go too, except those at the top, which people and watchers hold on to. */
  async remove(path: string, mayBeLost = false): Promise<void> {
    if (!statsOf(path)?.isFile()) return;
    unlessMissing(() => unlinkSync(path));
    let folder = dirname(path);
    try {
      for (; folder !== this.root && dirname(folder) !== this.root; folder = dirname(folder)) rmdirSync(folder);
    } catch (error) {
      if (!hasCode(error, "ENOTEMPTY", "EEXIST", "ENOENT", "EBUSY")) throw error;
    }
    if (!mayBeLost) await syncFolder(folder);
  }

  async #write(path: string, bytes: Uint8Array, place: typeof linkSync, mayBeLost: boolean): Promise<void> {
    if (!this.#hasSwept || !statsOf(this.#drafts)) await this.#prepareDrafts();
    const draft = this.#drafts + sep + randomUUID();
    let isLeft = true;
    try {
      await writeDraft(draft, bytes, mayBeLost);
      this.#place(draft, path, place);
      isLeft = place === linkSync;
    } finally {
      if (isLeft) rmSync(draft, { force: true });
    }
    if (!mayBeLost) await this.#syncFoldersAbove(path);
  }

  #place(draft: string, path: string, place: typeof linkSync): void {
    for (let tries = 1; ; tries++) {
      try {
        if (!statsOf(dirname(path))?.isDirectory()) mkdirSync(dirname(path), { recursive: true });
        place(draft, path);
        return;
      } catch (error) {
        // Someone removed the folder's last file, and the folder with it.
        if (!hasCode(error, "ENOENT") || tries === MAX_TRIES) throw error;
      }
    }
  }

  /** Syncs every parent folder, because another writer may have made one and not yet synced it. */
  async #syncFoldersAbove(path: string): Promise<void> {
    const folders = [dirname(path)];
    for (let folder = dirname(path); folder.length > this.root.length; folder = dirname(folder))
      folders.push(dirname(folder));
    await Promise.all(folders.map(syncFolder));
  }

  /** A crash leaves temporary files behind. Only old ones are removed, since a new one may be another process's. */
  async #prepareDrafts(): Promise<void> {
    const firstMade = mkdirSync(this.#drafts, { recursive: true });
    // The root itself may be new.
    for (let made = this.#drafts; firstMade && made.length >= firstMade.length; made = dirname(made))
      await syncFolder(dirname(made));
    for (const name of readdirSync(this.#drafts)) {
      const draft = join(this.#drafts, name);
      const stats = statsOf(draft);
      if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) rmSync(draft, { force: true });
    }
    this.#hasSwept = true;
  }
}
