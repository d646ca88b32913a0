import { statSync } from "node:fs";
import { findLevels } from "../../lib/challenge/folder/layout.js";
import { levelError } from "../../lib/challenge/levels/levels.js";
import { readSettings } from "../../lib/challenge/levels/settings.js";
import { MAX_SETTINGS_BYTES } from "../../lib/text/limits.js";
import { EXIT, Failure } from "../failure.js";
import { overLimit } from "../files/file-arguments.js";
import { listFolder, readerOf } from "../files/local-files.js";

/** The settings in a folder of levels, or in a challenge folder, by name. */
export async function readLevels(location: string): Promise<Map<string, Uint8Array>> {
  if (!statSync(location).isDirectory()) throw new Failure(`--levels takes a folder, but this is a file: ${location}`);
  const listed = listFolder(location);
  const isChallenge = listed.some(({ path }) => /^(?:levels\/|challenge\.json$)/i.test(path));
  const files = isChallenge ? listed : listed.map((file) => ({ ...file, path: `levels/${file.path}` }));
  const read = readerOf(files);
  const levels = new Map<string, Uint8Array>();
  for (const level of findLevels(files)) {
    const error = levelError(level);
    if (error) throw new Failure(`${level.path}: ${error}`, EXIT.invalid);
    const settings = await readSettings(level, read);
    if (!(settings instanceof Uint8Array)) throw overLimit(level.path, MAX_SETTINGS_BYTES);
    levels.set(level.id, settings);
  }
  if (levels.size === 0) throw new Failure(`${location} holds no levels.`, EXIT.invalid);
  return levels;
}
