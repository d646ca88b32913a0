import pMap from "p-map";
import { envelopePath } from "../challenge/envelope.js";
import { nameKey } from "../challenge/level-names.js";
import { sortedNaturally } from "../challenge/order.js";
import { groupBy } from "../input/collections.js";
import type { Inbox } from "./inbox.js";
import { inboxOf } from "./keys.js";
import { envelopeLevel, type LevelChange, type Rename, renameOf } from "./level-change.js";
import { JSON_TYPE } from "./report-files.js";

/** A round is lost only to an entry that takes the same number at the same moment. */
const MAX_ROUNDS = 20;

const attemptOf = (path: string): number => Number(/\/([1-9]\d{0,14})\.entry$/.exec(path)?.[1] ?? 0);

const bytesAt = async ({ store, challenge }: Inbox, path: string) =>
  (await store.get(inboxOf(challenge) + path))?.bytes;

const areSame = (a: Uint8Array, b: Uint8Array | undefined): boolean => b !== undefined && Buffer.compare(a, b) === 0;

async function envelopesUnder({ store, challenge }: Inbox, folder: string): Promise<string[]> {
  const root = inboxOf(challenge);
  const paths = (await store.list(root + folder)).map(({ key }) => key.slice(root.length));
  return sortedNaturally(paths.filter(envelopeLevel), (path) => path);
}

/** Copies one entrant's envelopes in order. Each keeps its number, unless the new level's attempts have reached it. */
async function copyAttempts(inbox: Inbox, entrant: string, paths: string[], level: string): Promise<void> {
  const isOnLevel = (path: string) => nameKey(envelopeLevel(path) ?? "") === nameKey(level);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const present = (await envelopesUnder(inbox, `entries/${entrant}/`)).filter(isOnLevel);
    const copies = await pMap(present, (path) => bytesAt(inbox, path), { concurrency: 4 });
    let last = present.reduce((most, path) => Math.max(most, attemptOf(path)), 0);
    let isWhole = true;
    for (const path of paths) {
      const bytes = await bytesAt(inbox, path);
      if (!bytes) continue;
      // Two attempts may be alike to the byte, so a copy stands for only one.
      const twin = copies.findIndex((copy) => areSame(bytes, copy));
      if (twin >= 0) copies.splice(twin, 1);
      else {
        last = Math.max(last + 1, attemptOf(path));
        const key = inboxOf(inbox.challenge) + envelopePath(entrant, level, last);
        isWhole = await inbox.store.create(key, bytes, { contentType: JSON_TYPE });
        if (!isWhole) break;
      }
    }
    if (isWhole) return;
  }
  throw new Error(`The entries of ${entrant} could not be carried over, and none was lost. Run the command again.`);
}

async function copyFile(inbox: Inbox, { from, to }: Rename): Promise<boolean> {
  const bytes = await bytesAt(inbox, from);
  if (!bytes) return false;
  return (await inbox.store.create(inboxOf(inbox.challenge) + to, bytes)) || areSame(bytes, await bytesAt(inbox, to));
}

/**
 * Copies renamed levels' entries to their new places, and gives the paths that are then safe to delete. It overwrites
 * nothing and makes no copy twice, so it can be repeated after a crash at any point.
 */
export async function copyEntries(inbox: Inbox, { renames, moves }: LevelChange): Promise<string[]> {
  const real = renames.filter(({ from, to }) => nameKey(from) !== nameKey(to));
  const envelopes = real.length > 0 ? await envelopesUnder(inbox, "entries/") : [];
  const copied: string[] = [];
  for (const [level, paths] of groupBy(envelopes, (path) => renameOf(envelopeLevel(path), real)?.to)) {
    if (level === undefined) continue;
    const byEntrant = groupBy(paths, (path) => path.split("/")[1] ?? "");
    await pMap(byEntrant, ([entrant, own]) => copyAttempts(inbox, entrant, own, level), { concurrency: 8 });
    for (const path of paths) copied.push(path);
  }
  await pMap(moves, async (move) => (await copyFile(inbox, move)) && copied.push(move.from), { concurrency: 8 });
  return copied;
}
