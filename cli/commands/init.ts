import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CONFIG_FILE, levelAt } from "../../lib/challenge/folder/layout.js";
import { GAMES } from "../../lib/games/index.js";
import { printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { anyCase, withField } from "../files/json-edits.js";
import { listFolder } from "../files/local-files.js";
import { inPackage } from "../files/package-files.js";
import { say } from "../terminal/output.js";

export async function init(game: string, folder: string): Promise<ExitStatus> {
  if (existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith("."))) {
    throw new Failure(`${folder} is not empty. Name a new folder.`);
  }
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { flag: "wx" });
  };
  const seedField = GAMES.find(({ id }) => id === game)?.seedField;
  for (const file of listFolder(inPackage("samples", game))) {
    const text = readFileSync(file.location, "utf8");
    const reseeded =
      seedField && levelAt(file.path) && withField(text, [anyCase(seedField)], randomBytes(16).toString("hex"));
    write(file.path, reseeded || text);
  }
  write(
    CONFIG_FILE,
    `${JSON.stringify({ title: basename(resolve(folder)), scoring: "solved", feedback: "outcome" }, null, 2)}\n`,
  );
  const shown = printable(folder);
  say(`${shown} is a ${game} challenge, with sample entries to replace by real ones.`);
  say(`  movejudge check ${shown}\n  movejudge grade ${shown} --out results`);
  return EXIT.done;
}
