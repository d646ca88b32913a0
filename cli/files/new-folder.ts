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

/** What a command says after it has started a challenge in a new folder. */
export const LEVELS_ARE_SHOWN =
  'Entrants will see the levels. To hide them, set "feedback" to "outcome" in challenge.json.';
