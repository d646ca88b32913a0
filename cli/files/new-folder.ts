import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Failure } from "../failure.js";
import { fileWriter } from "./write-files.js";

/** Writes files into a folder that must be new or empty. */
export function newFolder(folder: string): (path: string, text: string) => void {
  if (existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith(".")))
    throw new Failure(`${folder} is not empty. Name a new folder.`);
  const write = fileWriter();
  return (path, text) => write(join(folder, path), text);
}

/** The challenge.json of a new challenge, which is named after its folder. */
export const newConfig = (folder: string, rules: object = {}): string =>
  `${JSON.stringify({ title: basename(resolve(folder)), scoring: "solved", ...rules }, null, 2)}\n`;

/** A command cannot ask what entrants should see, so it starts a challenge with its levels hidden and says so. */
export const LEVELS_ARE_HIDDEN =
  'The levels are hidden from entrants. To show them, set "feedback" to "replay" in challenge.json.';
