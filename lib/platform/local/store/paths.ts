import { lstat } from "node:fs/promises";
import { join, sep } from "node:path";

/** The store's own files, beside inbox/ and reports/. No key reaches them. */
export const OWN_FOLDER = ".store";

export class InvalidKeyError extends Error {
  override readonly name = "InvalidKeyError";

  constructor(readonly key: string) {
    super(`${JSON.stringify(key)} does not name a file inside the store's folder.`);
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Error && "code" in error && codes.includes(String(error.code));

/** For `.catch`: a path that leads nowhere gives undefined, and any other failure stays one. */
export function ignoreMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP")) throw error;
}

const FORBIDDEN_CHARACTERS = sep === "/" ? /\0/ : /[\0\\:]/;

const isPlainName = (name: string): boolean => !["", ".", ".."].includes(name) && !FORBIDDEN_CHARACTERS.test(name);

/** Where a key lives, or undefined if it could lead elsewhere. Symbolic links are never followed. */
export async function pathOf(root: string, key: string): Promise<string | undefined> {
  const names = key.split("/");
  if (!names.every(isPlainName) || names[0]?.toLowerCase() === OWN_FOLDER) return undefined;
  let path = root;
  for (const name of names) {
    path = join(path, name);
    if ((await lstat(path).catch(ignoreMissing))?.isSymbolicLink()) return undefined;
  }
  return path;
}
