import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { hasCode, OWN_FOLDER } from "./paths.js";

/**
 * Standings need a single writer, so only one process may run the pipeline over a folder. Gives a function that
 * unlocks, or undefined if it is locked. The operating system holds the lock while the file is open, so a killed
 * process leaves no stale lock. The file is never deleted, since a new one would be another lock.
 */
export async function lockFolder(root: string): Promise<(() => void) | undefined> {
  const { tryLock } = await import("fs-native-extensions").catch((cause) => {
    throw new Error("Scoring in a folder store needs file locks: use macOS, Windows or Linux with glibc.", { cause });
  });
  mkdirSync(join(root, OWN_FOLDER), { recursive: true });
  const file = openSync(join(root, OWN_FOLDER, "lock"), "a+");
  try {
    if (tryLock(file)) return () => closeSync(file);
  } catch (error) {
    // EBUSY is how Windows says that it is taken.
    if (!hasCode(error, "EBUSY")) throw error;
  }
  closeSync(file);
  return undefined;
}
