import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasCode, OWN_FOLDER } from "./paths.js";

const HEARTBEAT_MS = 5_000;
/** Far longer than the slowest entry can keep the holder from its heartbeat. A process id may have been used again. */
const SILENCE_MS = 120_000;

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}

function tryToTake(lock: string, draft: string): boolean {
  try {
    linkSync(draft, lock);
    return true;
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
  try {
    if (isAlive(Number(readFileSync(lock, "utf8"))) && Date.now() - statSync(lock).mtimeMs < SILENCE_MS) return false;
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    return tryToTake(lock, draft);
  }
  renameSync(draft, lock);
  return true;
}

/**
 * Standings need a single writer, so only one process may run the pipeline over a folder. Gives the way to let go,
 * or nothing if another process has it. A holder that was killed does not stand in the way.
 */
export function lockFolder(root: string): (() => void) | undefined {
  mkdirSync(join(root, OWN_FOLDER), { recursive: true });
  const lock = join(root, OWN_FOLDER, "pipeline.lock");
  const draft = `${lock}.${process.pid}`;
  try {
    writeFileSync(draft, String(process.pid));
    if (!tryToTake(lock, draft)) return undefined;
  } finally {
    rmSync(draft, { force: true });
  }
  const heartbeat = setInterval(() => {
    try {
      utimesSync(lock, new Date(), new Date());
    } catch {
      // Somebody removed the store, which its own operations will report.
    }
  }, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    rmSync(lock, { force: true });
  };
}
