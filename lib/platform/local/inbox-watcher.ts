import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pMap from "p-map";
import { BULK_IN, INBOX } from "../../service/store/keys.js";
import { ignoreMissing } from "./store/paths.js";
import { signatureOf } from "./store/reader.js";

const MIN_PAUSE_MS = 300;
/** Keeps a large inbox from taking more than a tenth of the time. */
const PAUSE_PER_SCAN = 10;

export interface WatcherListeners {
  onChanged(keys: string[]): void;
  /** The store reads only plain files, so nothing else will mention a link. */
  onLink(key: string): void;
  onError(error: unknown): void;
}

/** Each key's signature. */
type Scan = Map<string, string>;

const LINK = "link";

async function scan(root: string): Promise<Scan> {
  const found: Scan = new Map();
  const folders = [INBOX, BULK_IN];
  for (const folder of folders) {
    const items = (await readdir(join(root, folder), { withFileTypes: true }).catch(ignoreMissing)) ?? [];
    const note = async (item: (typeof items)[number]) => {
      const key = folder + item.name;
      if (item.isDirectory()) return folders.push(`${key}/`);
      const stats = await lstat(join(root, key)).catch(ignoreMissing);
      if (stats) found.set(key, stats.isFile() ? signatureOf(stats) : LINK);
    };
    await pMap(items, note, { concurrency: 16 });
  }
  return found;
}

/**
 * Reports files that are added to, changed in or removed from a folder store's inbox, once they have stopped changing.
 * It polls, because change events get lost on network drives and in containers, and run out on large folders.
 * The polling of chokidar 4 is slower, and misses a file that is replaced by an older one of the same size.
 * It resolves after the first scan, to a function that stops it.
 */
export async function watchInbox(
  root: string,
  { onChanged, onLink, onError }: WatcherListeners,
): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  let last = await scan(root);
  const unsettled = new Set<string>();
  for (const [key, signature] of last) if (signature === LINK) onLink(key);

  const look = async () => {
    const now = await scan(root);
    const touched = [...new Set([...last.keys(), ...now.keys()])].filter((key) => last.get(key) !== now.get(key));
    const settled = [...unsettled].filter((key) => last.get(key) === now.get(key));
    unsettled.clear();
    for (const key of touched) unsettled.add(key);
    last = now;
    for (const key of settled) if (now.get(key) === LINK) onLink(key);
    if (settled.length > 0) onChanged(settled);
  };
  const keepLooking = async () => {
    for (let took = 0; ; ) {
      await sleep(Math.max(MIN_PAUSE_MS, took * PAUSE_PER_SCAN), undefined, stopping).catch(() => undefined);
      if (stopping.signal.aborted) return;
      const started = performance.now();
      await look().catch(onError);
      took = Math.min(performance.now() - started, 1000);
    }
  };
  const looking = keepLooking();
  return () => {
    stopping.abort();
    return looking;
  };
}
