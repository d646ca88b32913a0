import pMap from "p-map";
import { foldersAbove, pathError } from "../../../challenge/folder/paths.js";
import { quote } from "../../../text/wording.js";
import { Refusal } from "../../intake/refusal.js";
import { RESCORE_MARKER } from "../../store/inbox.js";
import { inboxOf } from "../../store/keys.js";
import type { Store } from "../../store/ports.js";

/** A change that an admin asks for to one file of a challenge folder. */
export interface FileChange {
  path: string;
  /** The new content, or undefined to delete the file. */
  bytes?: Uint8Array;
  /** The ETags that the file may have now (`*` is any), or null if it must not exist. Only a preview may omit this. */
  expected?: string[] | null;
}

/** A change with the file's current ETag, on which the write will be conditional. */
export type CheckedChange = FileChange & { etag?: string };

/**
 * Whether a name could open an `.entry` file on some disk. Disks may ignore case, Unicode form and trailing dots or
 * spaces, and Windows also has short names.
 */
const isLikeAnEnvelope = (part: string): boolean => /(?:\.entry|~\d+\.ent)[. ]*(?::.*)?$/i.test(part.normalize("NFKC"));

export const changedMeanwhile = (path: string): Refusal =>
  new Refusal(
    "changed",
    `Somebody else has changed ${quote(path)}. Nothing was stored: read it again, and redo yours.`,
  );

function checkPath(path: string): void {
  const error = pathError(path) ?? (/\p{Cs}/u.test(path) && "It is not valid Unicode.");
  if (error) throw new Refusal("malformed", `${quote(path)} cannot be a file of a challenge. ${error}`);
  if (path.split("/").some(isLikeAnEnvelope))
    throw new Refusal(
      "protected",
      `${quote(path)} is named like an entry made through the API, and those cannot be added, changed or deleted. Give an override instead.`,
    );
  if (path.toLowerCase() === RESCORE_MARKER) throw new Refusal("protected", "Use POST /rescore for that.");
}

/** Refuses a file that has a folder's name or the reverse. A bucket allows that, but no disk could hold a copy. */
async function checkNameCollision(store: Store, root: string, path: string, all: readonly FileChange[]): Promise<void> {
  const above = foldersAbove(path);
  const [below, ...heads] = await Promise.all([
    store.listChildren(`${root}${path}/`),
    ...above.map((folder) => store.head(root + folder)),
  ]);
  const isFolder = below.files.length + below.folders.length > 0;
  if (isFolder || heads.some(Boolean) || all.some((other) => above.includes(other.path)))
    throw new Refusal("malformed", `With ${quote(path)}, a file and a folder would have the same name. Rename it.`);
}

/** Refuses a path that may not be written, and a precondition that fails already. */
async function checkChange(
  store: Store,
  challenge: string,
  change: FileChange,
  all: readonly FileChange[],
): Promise<CheckedChange> {
  const { path, bytes, expected } = change;
  checkPath(path);
  if (all.find((other) => other.path === path) !== change)
    throw new Refusal("malformed", `${quote(path)} is listed twice.`);
  const etag = (await store.head(inboxOf(challenge) + path))?.etag;
  if (etag === undefined && !bytes) throw new Refusal("not-found", `The challenge has no file ${quote(path)}.`);
  if (expected === null && etag !== undefined)
    throw new Refusal("changed", `There is a file ${quote(path)} already. To replace it, say which version you mean.`);
  if (expected && !(etag !== undefined && (expected.includes(etag) || expected.includes("*"))))
    throw changedMeanwhile(path);
  if (etag === undefined) await checkNameCollision(store, inboxOf(challenge), path, all);
  return { ...change, etag };
}

export const checkChanges = (store: Store, challenge: string, all: readonly FileChange[]): Promise<CheckedChange[]> =>
  pMap(all, (change) => checkChange(store, challenge, change, all), { concurrency: 16 });
