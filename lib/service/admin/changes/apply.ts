import { randomUUID } from "node:crypto";
import pMap from "p-map";
import { isConfig, isSubmission, levelAt } from "../../../challenge/folder/layout.js";
import { listWithoutEntries } from "../../store/inbox.js";
import { inboxOf } from "../../store/keys.js";
import { type Dependencies, isStaleWrite, type Store } from "../../store/ports.js";
import { type Actor, type LoggedAction, logged } from "../log.js";
import { type CheckedChange, changedMeanwhile, type FileChange } from "./change.js";
import { changedFields } from "./changed-fields.js";
import type { OverlaidFile } from "./overlay.js";
import { problemsAfter } from "./validity.js";

/**
 * Writes or deletes one file and returns its new ETag. A retried write can report a conflict with itself, so each write
 * is tagged with an id and read back.
 */
async function write(
  store: Store,
  key: string,
  { path, bytes, etag: ifMatch }: CheckedChange,
  writer: string = randomUUID(),
) {
  const metadata = { writer };
  const attempt = async () => {
    if (bytes && ifMatch === undefined) return store.create(key, bytes, { metadata });
    await (bytes ? store.put(key, bytes, { metadata, ifMatch }) : store.delete(key, { ifMatch }));
    return true;
  };
  const isWritten = await attempt().catch((error) => (isStaleWrite(error) ? false : Promise.reject(error)));
  const head = await store.head(key);
  const isOurs = bytes ? head?.metadata.writer === metadata.writer : head === undefined;
  if (!isWritten && !isOurs) throw changedMeanwhile(path);
  // If somebody has written since, no ETag is returned: it would let the caller overwrite a version they never saw.
  return isOurs ? head?.etag : undefined;
}

/**
 * Orders the writes. The rules go first, so that no level is ever open without them, unless they need a new level to be
 * valid. Entries go last, since a new level makes the service check every entry again.
 */
async function inStages(
  deps: Dependencies,
  name: string,
  changes: readonly CheckedChange[],
): Promise<CheckedChange[][]> {
  const rules = changes.filter(({ path }) => isConfig(path));
  const levels = changes.filter(({ path }) => levelAt(path));
  const entries = changes.filter(({ path }) => isSubmission(path));
  const isRunning = async () => (await listWithoutEntries(deps.store, name)).files.some(({ path }) => levelAt(path));
  const rulesWait =
    rules.length > 0 &&
    levels.length > 0 &&
    (await isRunning()) &&
    (await problemsAfter(deps, name, rules)).errors.length > 0;
  return rulesWait ? [levels, rules, entries] : [rules, levels, entries];
}

const howOf = ({ bytes, etag }: CheckedChange) => (!bytes ? "deleted" : etag === undefined ? "created" : "replaced");

/** The ETags, by path, of the files that are as an earlier try of this write left them. A deleted file has none. */
export async function storedEarlier({ store, challenge, id }: Actor, changes: readonly FileChange[]) {
  const look = async ({ path, bytes }: FileChange) => {
    const head = await store.head(inboxOf(challenge) + path);
    const isOurs = bytes ? head?.metadata.writer === id : head === undefined;
    return isOurs ? [[path, head?.etag] as const] : [];
  };
  return new Map((await pMap(changes, look, { concurrency: 16 })).flat());
}

/**
 * Stores checked changes, and returns the new ETags by path and the files as they were. If one write fails, the others
 * are rolled back.
 */
export async function applyChanges(deps: Dependencies, actor: Actor, changes: readonly CheckedChange[]) {
  const { store, challenge } = actor;
  const keyOf = ({ path }: CheckedChange) => inboxOf(challenge) + path;
  const olds = new Map<CheckedChange, Uint8Array | undefined>();
  const keepOld = async (change: CheckedChange) => {
    if (change.etag === undefined || (changes.length === 1 && isSubmission(change.path))) return;
    const old = await store.get(keyOf(change));
    if (old?.etag !== change.etag) throw changedMeanwhile(change.path);
    olds.set(change, old.bytes);
  };
  await pMap(changes, keepOld, { concurrency: 8 });
  const rules = changes.find(({ path }) => isConfig(path));
  const action: LoggedAction = {
    action: "change-files",
    files: changes.map((change) => ({ path: change.path, how: howOf(change) })),
    fields: rules && changedFields(olds.get(rules), rules.bytes),
  };
  const stages = await inStages(deps, challenge, changes);

  const done = new Map<CheckedChange, string | undefined>();
  const undo = async ([change, etag]: [CheckedChange, string | undefined]) => {
    const isOverwritten = change.bytes && etag === undefined;
    if (isOverwritten) return;
    await write(store, keyOf(change), { path: change.path, bytes: olds.get(change), etag });
  };
  await logged(actor, action, async () => {
    for (const stage of stages) {
      const failures: unknown[] = [];
      const attempt = async (change: CheckedChange) =>
        done.set(change, await write(store, keyOf(change), change, actor.id));
      await pMap(stage, (change) => attempt(change).catch((error) => failures.push(error)), { concurrency: 16 });
      if (failures.length === 0) continue;
      // If the rollback fails too, its error is not a `Refusal`, so the log keeps the outcome `unsure`.
      await pMap(done, undo, { concurrency: 16, stopOnError: false });
      throw failures[0];
    }
  });
  const before: OverlaidFile[] = changes.map((each) => ({
    path: each.path,
    bytes: olds.get(each),
    version: each.etag,
  }));
  return { etags: new Map(changes.map((change) => [change.path, done.get(change)])), before };
}
