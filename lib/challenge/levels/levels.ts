import { createHash } from "node:crypto";
import pMap from "p-map";
import type { Game } from "../../engine/game.js";
import { Judge } from "../../engine/judge.js";
import { folderDocument } from "../../formats/folder-document.js";
import type { Content } from "../../text/content.js";
import { MAX_SETTINGS_BYTES } from "../../text/limits.js";
import type { Problem } from "../../text/problems.js";
import { listed, quote } from "../../text/wording.js";
import { type ReadFile, readContent } from "../folder/files.js";
import type { LevelFiles } from "../folder/layout.js";

/** What the standings need to know of a level. */
export interface LevelFacts {
  id: string;
  game: string | null;
  valid: boolean;
}

export interface OpenLevel extends LevelFacts {
  /** Missing while it is not clear which file is the level. */
  judge?: Judge;
  problems: Problem[];
}

/** A level's settings as one file: a folder becomes one document. */
export async function readSettings(
  { path, files }: Pick<LevelFiles, "path" | "files">,
  read: ReadFile,
): Promise<Content> {
  const [first] = files;
  if (first?.path === path) return readContent(first, MAX_SETTINGS_BYTES, read);
  if (files.reduce((size, file) => size + file.size, 0) > MAX_SETTINGS_BYTES) {
    const listing = files.map((file) => `${file.path.slice(path.length)} ${file.size}\n`).sort();
    return { sha256: createHash("sha256").update(listing.join("")).digest("hex") };
  }
  const load = async (file: (typeof files)[number]) => ({
    path: file.path.slice(path.length),
    bytes: await read(file),
  });
  return folderDocument(await pMap(files, load, { concurrency: 16 }));
}

/** Why a level cannot score anything, whatever its files hold. */
export function levelFault({ id, path, rivals, files }: LevelFiles): string | undefined {
  if (rivals.length === 0) return files.find((file) => file.fault)?.fault;
  return `${listed([path, ...rivals].map(quote), "and")} each claim to be the level ${quote(id)}. Keep one.`;
}

export async function openLevel(level: LevelFiles, read: ReadFile, games: readonly Game[]): Promise<OpenLevel> {
  const { id, path } = level;
  const fault = levelFault(level);
  if (fault) {
    const problem: Problem = { severity: "error", code: "unclear-level", file: path, message: fault };
    return { id, game: null, valid: false, problems: [problem] };
  }
  const judge = new Judge(await readSettings(level, read), games);
  const { game, level: playable, problems } = judge.loaded;
  const placed = problems.map((problem) => ({ ...problem, file: path }));
  return { id, game: game?.id ?? null, valid: playable !== undefined, judge, problems: placed };
}
