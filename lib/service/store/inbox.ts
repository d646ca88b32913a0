import { type ChallengeFile, type ChallengeFolder, type ReadFile, versionsOf } from "../../challenge/folder/files.js";
import { CONFIG_FILE, isLevelFolder, isSettingsName, SETTINGS_STEMS } from "../../challenge/folder/layout.js";
import { pathPartError, splitAtZip } from "../../challenge/folder/paths.js";
import { digestOf, INBOX, inboxOf } from "./keys.js";
import type { Store, StoredObject } from "./ports.js";

/** Rewriting this file changes every input hash of its challenge, and so has everything scored again. */
export const RESCORE_MARKER = ".rescore";
/** The file directly in `reports/` that lists the loose files: those in the inbox that belong to no challenge. */
export const LOOSE_STATUS = "status.json";

/** With the longest entry path and a report's suffix, this keeps a key within S3's 1,024 bytes. */
const MAX_CHALLENGE_BYTES = 200;

/** A file was replaced or deleted while it was being read. The event for that change is on its way. */
export class FileChanged extends Error {
  override name = "FileChanged";
}

export function challengeNameError(name: string): string | undefined {
  if (name.includes("/")) return "A challenge's name cannot hold a slash.";
  if (name.toLowerCase() === LOOSE_STATUS) return `A challenge cannot be named ${LOOSE_STATUS}. Rename it.`;
  return pathPartError(name, MAX_CHALLENGE_BYTES);
}

export async function challengeNames(store: Store): Promise<string[]> {
  const names = (await store.listChildren(INBOX)).folders.map((folder) => folder.slice(INBOX.length, -1));
  return names.filter((name) => !challengeNameError(name));
}

export async function hasChallenge(store: Store, name: string): Promise<boolean> {
  if (challengeNameError(name)) return false;
  const { files, folders } = await store.listChildren(inboxOf(name));
  return folders.length > 0 || files.some(({ key }) => key !== inboxOf(name) + RESCORE_MARKER);
}

/** Where in the inbox a key lies. The challenge is empty for a loose file, or one in a folder with an unusable name. */
export function locate(key: string): { challenge: string; path: string } | undefined {
  if (!key.startsWith(INBOX) || key.endsWith("/")) return undefined;
  const [challenge = "", ...parts] = key.slice(INBOX.length).split("/");
  const isLoose = parts.length === 0 || challengeNameError(challenge);
  return isLoose ? { challenge: "", path: key.slice(INBOX.length) } : { challenge, path: parts.join("/") };
}

/** Some or all of a challenge's files, as they were listed. */
export interface StoredFolder extends ChallengeFolder {
  /** The ETag of the rescore marker, or an empty string if there is none. */
  marker: string;
}

function folderOf(store: Store, name: string, objects: StoredObject[]): StoredFolder {
  const prefix = inboxOf(name);
  const all = objects.map(({ key, size, etag, error }) => ({
    path: key.slice(prefix.length),
    size,
    etag,
    ...(error && { error }),
  }));
  const marker = all.find(({ path }) => path === RESCORE_MARKER);
  // The ETag is checked on the GET itself, since a file could change and change back around a separate HEAD.
  const read: ReadFile = async ({ path, etag, size }, range) => {
    // The range is limited by the listed size, in case a huge file has since replaced this one.
    const body = await store.get(prefix + path, range ?? { start: 0, end: size + 1 });
    if (!body || body.etag !== etag) throw new FileChanged(`${path} changed while it was being read.`);
    return body.bytes;
  };
  return { name, files: all.filter((file) => file !== marker), marker: marker?.etag ?? "", read };
}

/** A digest that changes whenever any file of the challenge does. */
export const fingerprintOf = ({ files, marker }: StoredFolder): string =>
  digestOf(JSON.stringify([marker, versionsOf(files)]));

/** S3 lists 1,000 keys a page, so a range of this size fits in five pages even after it has grown a little. */
const FILES_PER_RANGE = 4_900;

/** Lists every file. The paths that are `known` from an earlier listing split a long one into parallel ranges. */
export async function listWhole(
  store: Store,
  name: string,
  known: readonly { path: string }[] = [],
): Promise<StoredFolder> {
  const splitAt = known
    .filter((_, index) => (index + 1) % FILES_PER_RANGE === 0)
    .map(({ path }) => inboxOf(name) + splitAtZip(path).outer);
  return folderOf(store, name, await store.list(inboxOf(name), [...new Set(splitAt)]));
}

/** The files directly under a prefix, and all in the wanted folders. A long listing may hold only names with the stems. */
async function listNamed(
  store: Store,
  prefix: string,
  stems: string[],
  isWanted: (folder: string) => boolean,
): Promise<StoredObject[]> {
  const { files, folders } = await store.listChildren(prefix, stems);
  const wanted = folders.filter((folder) => isWanted(folder.slice(prefix.length, -1)));
  return [...files, ...(await Promise.all(wanted.map((folder) => store.list(folder)))).flat()];
}

/** Lists the levels and `challenge.json`, at a cost that does not grow with the entries. */
export async function listWithoutEntries(store: Store, name: string): Promise<StoredFolder> {
  const stems = [...SETTINGS_STEMS, "levels", CONFIG_FILE, RESCORE_MARKER];
  return folderOf(store, name, await listNamed(store, inboxOf(name), stems, isLevelFolder));
}

/** Lists the settings that one folder of a challenge holds, and perhaps other files beside them. */
export async function listOwnSettings(store: Store, name: string, folder: string): Promise<readonly ChallengeFile[]> {
  return folderOf(store, name, await listNamed(store, `${inboxOf(name)}${folder}/`, SETTINGS_STEMS, isSettingsName))
    .files;
}

/** Lists every file in one folder of a challenge, at any depth. The empty name is the challenge's own folder. */
export async function listFolder(store: Store, name: string, folder: string): Promise<readonly ChallengeFile[]> {
  return folderOf(store, name, await store.list(inboxOf(name) + (folder && `${folder}/`))).files;
}

export async function findFile(store: Store, name: string, path: string): Promise<ChallengeFile | undefined> {
  const head = await store.head(inboxOf(name) + path);
  return head && { path, size: head.size, etag: head.etag };
}
