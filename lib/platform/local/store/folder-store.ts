import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { NOT_A_FILE } from "../../../challenge/folder/files.js";
import { digestOf, INBOX, isRebuildable } from "../../../service/store/keys.js";
import type {
  ByteRange,
  Children,
  ObjectBody,
  ObjectHead,
  Precondition,
  Store,
  StoredObject,
  WriteOptions,
} from "../../../service/store/ports.js";
import { isFullDisk, StaleWrite } from "../../../service/store/ports.js";
import { FolderMetadata } from "./metadata.js";
import { InvalidKeyError, OWN_FOLDER, pathOf, statsOf, unlessMissing } from "./paths.js";
import { ALL_BYTES, FolderReader, NO_BYTES } from "./reader.js";
import { FolderWriter } from "./writer.js";

const MAX_BLOCKING_MS = 10;
let yieldAt = 0;
let pendingYield: Promise<void> | undefined;

/** Small files are handled synchronously, so a long run of them must make way for timers, signals and messages. */
function yieldIfDue(): Promise<void> | undefined {
  if (performance.now() < yieldAt) return undefined;
  pendingYield ??= nextTurn().then(() => {
    yieldAt = performance.now() + MAX_BLOCKING_MS;
    pendingYield = undefined;
  });
  return pendingYield;
}

/** Once a file has its name it is stored, so a failure to write its sidecar is not reported as a failed write. */
function ignoreFullDisk(error: unknown): void {
  if (!isFullDisk(error)) throw error;
}

function checkVersion(key: string, etag: string | undefined, { ifMatch }: Precondition = {}): void {
  if (ifMatch !== undefined && ifMatch !== etag) throw new StaleWrite(`${key} has changed.`);
}

/** UTF-16 sorts in the same order as UTF-8, except for surrogates. */
const inByteOrder = (keys: string[]): string[] =>
  !keys.some((key) => /[\ud800-\udfff]/.test(key))
    ? keys.toSorted()
    : keys
        .map((key) => Buffer.from(key))
        .sort(Buffer.compare)
        .map(String);

/** A key is a path under the root and an ETag is the content's SHA-256, so people can add and edit files by hand. */
export class FolderStore implements Store {
  readonly root: string;
  readonly #reader = new FolderReader();
  readonly #writer: FolderWriter;
  readonly #metadata: FolderMetadata;
  readonly #lastTurns = new Map<string, Promise<unknown>>();

  constructor(root: string) {
    this.root = resolve(root);
    this.#writer = new FolderWriter(this.root);
    this.#metadata = new FolderMetadata(this.#writer);
  }

  async head(key: string): Promise<ObjectHead | undefined> {
    const body = await this.get(key, NO_BYTES);
    return body && { key, size: body.size, etag: body.etag, metadata: body.metadata };
  }

  get(key: string, range: ByteRange = ALL_BYTES): Promise<ObjectBody | undefined> {
    return this.#inTurn(key, async (path) => {
      const snapshot = path && (await this.#reader.read(path, range));
      if (!snapshot) return undefined;
      return { key, ...snapshot, metadata: this.#metadata.read(key, snapshot.etag) ?? {} };
    });
  }

  put(key: string, bytes: Uint8Array, options?: WriteOptions & Precondition): Promise<void> {
    return this.#inTurn(key, async (path) => {
      if (!path) throw new InvalidKeyError(key);
      const etag = digestOf(bytes);
      const old = await this.#reader.read(path, NO_BYTES);
      checkVersion(key, old?.etag, options);
      // The sidecar goes first, so that the content never appears without it.
      await this.#metadata.write(key, etag, options?.metadata);
      await this.#writer.replace(path, bytes, isRebuildable(key));
      if (old && old.etag !== etag) await this.#metadata.remove(key, old.etag);
    });
  }

  create(key: string, bytes: Uint8Array, options?: WriteOptions): Promise<boolean> {
    return this.#inTurn(key, async (path) => {
      if (!path) throw new InvalidKeyError(key);
      // Here the sidecar goes last, or a loser with the same bytes would replace the winner's.
      const isCreated = await this.#writer.create(path, bytes);
      if (isCreated) await this.#metadata.write(key, digestOf(bytes), options?.metadata).catch(ignoreFullDisk);
      return isCreated;
    });
  }

  delete(key: string, precondition?: Precondition): Promise<void> {
    return this.#inTurn(key, async (path) => {
      const old = path && (await this.#reader.read(path, NO_BYTES));
      checkVersion(key, old ? old.etag : undefined, precondition);
      if (!old) return;
      await this.#writer.remove(path, isRebuildable(key));
      await this.#metadata.remove(key, old.etag);
    });
  }

  async list(prefix: string): Promise<StoredObject[]> {
    const keys: string[] = [];
    const prefixes = [prefix];
    for (const next of prefixes) {
      for (const key of await this.#keysUnder(next)) (key.endsWith("/") ? prefixes : keys).push(key);
    }
    return this.#describe(keys);
  }

  async listChildren(prefix: string): Promise<Children> {
    const keys = await this.#keysUnder(prefix);
    return {
      files: await this.#describe(keys.filter((key) => !key.endsWith("/"))),
      folders: inByteOrder(keys.filter((key) => key.endsWith("/"))),
    };
  }

  async #keysUnder(prefix: string): Promise<string[]> {
    await yieldIfDue();
    const path = prefix === "" ? this.root : pathOf(this.root, prefix.slice(0, -1));
    const children = path ? unlessMissing(() => readdirSync(path, { withFileTypes: true })) : undefined;
    const keys = children?.map((child) => `${prefix}${child.name}${child.isDirectory() ? "/" : ""}`) ?? [];
    return keys.filter((key) => key !== `${OWN_FOLDER}/`);
  }

  async #describe(keys: string[]): Promise<StoredObject[]> {
    const objects: StoredObject[] = [];
    for (const key of inByteOrder(keys)) {
      await yieldIfDue();
      const snapshot = await this.#reader.read(join(this.root, key), NO_BYTES);
      if (snapshot) objects.push({ key, size: snapshot.size, etag: snapshot.etag });
      else if (this.#isLinkInChallenge(key)) objects.push({ key, size: 0, etag: "link", error: NOT_A_FILE });
    }
    return objects;
  }

  /** A link is never read, but a challenge must know of it, since it may stand for an answer, a level or the rules. */
  #isLinkInChallenge(key: string): boolean {
    return (
      key.startsWith(INBOX) &&
      key.includes("/", INBOX.length) &&
      statsOf(join(this.root, key))?.isSymbolicLink() === true
    );
  }

  /** A file and its sidecar change in separate steps, so this store's operations on one key take turns. */
  async #inTurn<Result>(key: string, work: (path: string | undefined) => Promise<Result>): Promise<Result> {
    const start = async () => {
      await yieldIfDue();
      return work(pathOf(this.root, key));
    };
    const turn = this.#lastTurns.get(key)?.then(start, start) ?? start();
    this.#lastTurns.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.#lastTurns.get(key) === turn) this.#lastTurns.delete(key);
    }
  }
}
