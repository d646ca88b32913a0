import { createHash } from "node:crypto";
import pMap from "p-map";
import { folderDocument } from "../../formats/folder-document.js";
import type { Content } from "../../text/content.js";
import { MAX_SETTINGS_BYTES } from "../../text/limits.js";
import { type ReadFile, readContent } from "../folder/files.js";
import type { LevelFiles } from "../folder/layout.js";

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
