import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, findLevels, isConfig } from "../../lib/challenge/folder/layout.js";
import { nameKey } from "../../lib/challenge/folder/names.js";
import { splitCollection } from "../../lib/games/dungeon/read/collection.js";
import { readMap } from "../../lib/games/dungeon/read/map.js";
import { readText } from "../../lib/text/decode.js";
import { Problems } from "../../lib/text/problems.js";
import { TextFile } from "../../lib/text/text-file.js";
import { counted, listed, printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { openArgument } from "../files/file-arguments.js";
import { listFolder } from "../files/local-files.js";
import { newConfig } from "../files/new-folder.js";
import { say, showProblems } from "../terminal/output.js";

interface Imported {
  /**
   * The level's id. It starts with a word, since a bare number looks like the one that Canvas adds to a second upload.
   */
  id: string;
  text: string;
  isValid: boolean;
}

const noMapIn = (location: string): string => `${location} holds no Sokoban map that can be read.`;

async function readCollection(location: string): Promise<Imported[]> {
  const file = await openArgument(location, noMapIn(location), readText);
  return splitCollection(file.text).map(({ map, number, text }) => {
    const id = `level${number}`;
    const own = new TextFile(file.text, new Problems(location));
    readMap(own, map);
    showProblems(own.problems.list().map((problem) => ({ ...problem, message: `${id}: ${problem.message}` })));
    return { id, text, isValid: !own.problems.failed };
  });
}

/**
 * Writes the levels, or none if another file has one of their ids. Equal files pass, so that an import can be repeated.
 */
function writeChallenge(out: string, levels: Imported[]): void {
  const files = existsSync(out) ? listFolder(out) : [];
  const taken = new Map(findLevels(files).map(({ id, path }) => [nameKey(id), path]));
  const pathOf = (id: string) => `levels/${id}.xsb`;
  for (const { id, text } of levels) {
    const path = taken.get(id);
    if (path && (path !== pathOf(id) || readFileSync(join(out, path), "utf8") !== text))
      throw new Failure(`${join(out, path)} is another ${id}, so nothing was imported. Name a new folder.`);
  }
  const write = (path: string, text: string) => writeFileSync(join(out, path), text, { flag: "wx" });
  for (const folder of ["levels", "entries"]) mkdirSync(join(out, folder), { recursive: true });
  for (const { id, text } of levels) if (!taken.has(id)) write(pathOf(id), text);
  if (!files.some(({ path }) => isConfig(path))) write(CONFIG_FILE, newConfig(out));
}

export async function importLevels(location: string, { out }: { out: string }): Promise<ExitStatus> {
  const all = await readCollection(location);
  const levels = all.filter(({ isValid }) => isValid);
  const [first] = levels;
  if (!first) throw new Failure(noMapIn(location), EXIT.invalid);
  writeChallenge(out, levels);
  const shown = printable(out);
  const ids = levels.length > 1 ? `${first.id} to ${levels.at(-1)?.id}` : first.id;
  const unread = all.filter(({ isValid }) => !isValid).map(({ id }) => id);
  say(`Imported ${counted(levels.length, "level")} into ${shown}: ${ids}.`);
  if (unread.length > 0) say(`Left out ${listed(unread, "and")}. Mend the collection and import it again.`);
  say(`An answer goes in ${join(shown, "entries", "<entrant>", `${first.id}.txt`)}.`);
  say(`  movejudge check ${shown} --write\n  movejudge grade ${shown} --out results`);
  return unread.length > 0 ? EXIT.invalid : EXIT.done;
}
