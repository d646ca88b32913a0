import { digestOf, inboxOf } from "../../store/keys.js";
import type { Dependencies, ObjectBody, Store, StoredObject } from "../../store/ports.js";
import type { FileChange } from "./change.js";

/** `version` is the ETag of bytes that were once stored, under which their reports can still be found. */
export type OverlaidFile = FileChange & { version?: string };

const readOnly = () => Promise.reject(new Error("An overlay cannot be written to."));

/** Dependencies whose read-only store shows the changes over the real files, so that a change can be tried out. */
export function withChanges(
  { store, games }: Dependencies,
  challenge: string,
  changes: readonly OverlaidFile[],
): Dependencies {
  const changed = new Map<string, ObjectBody | undefined>();
  for (const { path, bytes, version } of changes) {
    const key = inboxOf(challenge) + path;
    changed.set(key, bytes && { key, bytes, size: bytes.length, etag: version ?? digestOf(bytes), metadata: {} });
  }
  const addedUnder = (prefix: string) =>
    [...changed.values()].flatMap((file) => (file?.key.startsWith(prefix) ? file : []));
  const merged = (stored: StoredObject[], added: StoredObject[]) => [
    ...stored.filter(({ key }) => !changed.has(key)),
    ...added,
  ];
  const overlay: Store = {
    head: async (key) => (changed.has(key) ? changed.get(key) : store.head(key)),
    async get(key, range) {
      if (!changed.has(key)) return store.get(key, range);
      const file = changed.get(key);
      return file && { ...file, bytes: file.bytes.subarray(range?.start, range?.end) };
    },
    list: async (prefix) => merged(await store.list(prefix), addedUnder(prefix)),
    async listChildren(prefix) {
      const { files, folders } = await store.listChildren(prefix);
      const added = addedUnder(prefix);
      const folderOf = ({ key }: StoredObject) => key.slice(0, key.indexOf("/", prefix.length) + 1);
      const loose = added.filter((file) => !folderOf(file));
      return {
        files: merged(files, loose),
        folders: [...new Set([...folders, ...added.map(folderOf).filter(Boolean)])],
      };
    },
    put: readOnly,
    create: readOnly,
    delete: readOnly,
  };
  return { store: overlay, games };
}

/** Dependencies that list the challenge folder only once, so that two overlays on them see the same entries. */
export function withOneListing(deps: Dependencies, challenge: string): Dependencies {
  const { store } = withChanges(deps, challenge, []);
  let listing: Promise<StoredObject[]> | undefined;
  const list: Store["list"] = (prefix) => {
    if (prefix !== inboxOf(challenge)) return store.list(prefix);
    listing ??= store.list(prefix);
    return listing;
  };
  return { ...deps, store: { ...store, list } };
}
