import { foldersAbove, pathFault } from "../../../challenge/folder/paths.js";
import { quote } from "../../../text/wording.js";
import { Refusal } from "../../intake/refusal.js";
import { RESCORE_MARKER } from "../../store/inbox.js";
import { inboxOf } from "../../store/keys.js";
import type { Store } from "../../store/ports.js";

/** One file of a challenge folder, as an admin wants it. */
export interface FileChange {
  path: string;
  /** Missing to delete the file. */
  bytes?: Uint8Array;
  /** The ETags that it may have now, of which `*` is any. Null if it must not exist. Only a preview may leave it out. */
  expected?: string[] | null;
}

/** With the version that was found, and that the write will insist on. */
export type CheckedChange = FileChange & { etag?: string };

/** Some disks ignore case, a letter's form, and dots and spaces at a name's end. Windows also has short names. */
const isLikeAnEnvelope = (part: string): boolean => /(?:\.entry|~\d+\.ent)[. ]*(?::.*)?$/i.test(part.normalize("NFKC"));

export const changedMeanwhile = (path: string): Refusal =>
  new Refusal(
    "changed",
    `Somebody else has changed ${quote(path)}. Nothing was stored: read it again, and redo yours.`,
  );

function checkPath(path: string): void {
  const fault = pathFault(path) ?? (/\p{Cs}/u.test(path) && "It is not valid Unicode.");
  if (fault) throw new Refusal("malformed", `${quote(path)} cannot be a file of a challenge. ${fault}`);
  if (path.split("/").some(isLikeAnEnvelope))
    throw new Refusal(
      "protected",
      `${quote(path)} is named like an entry made through the API, and those cannot be added, changed or deleted. Give an override instead.`,
    );
  if (path.toLowerCase() === RESCORE_MARKER) throw new Refusal("protected", "Use POST /rescore for that.");
}

/** A bucket would take both, but the challenge could then be copied to no disk. */
async function checkRoom(store: Store, root: string, path: string, all: readonly FileChange[]): Promise<void> {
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
export async function checkChange(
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
    throw new Refusal("changed", `There is a file ${quote(path)} already. To replace it, name its ETag.`);
  if (expected && !(etag !== undefined && (expected.includes(etag) || expected.includes("*"))))
    throw changedMeanwhile(path);
  if (etag === undefined) await checkRoom(store, inboxOf(challenge), path, all);
  return { ...change, etag };
}
