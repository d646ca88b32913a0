import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { CONFIG_FILE, levelAt } from "../../lib/challenge/folder/layout.js";
import { anyCase, withField } from "../../lib/formats/json/edits.js";
import { GAMES } from "../../lib/games/index.js";
import { printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { listFolder } from "../files/local-files.js";
import { newFolder } from "../files/new-folder.js";
import { inPackage } from "../files/package-files.js";
import { say } from "../terminal/output.js";

function initOwnGame(folder: string): ExitStatus {
  const write = newFolder(folder);
  for (const { path, location } of listFolder(inPackage("samples", "plugins", "slide")))
    write(path, readFileSync(location, "utf8"));
  say(`${printable(folder)} holds a sliding puzzle. Turn game.ts into your own game. In that folder:`);
  say("  movejudge play challenge/levels/eight.json --plugin game.ts");
  say("  movejudge grade challenge --out results --plugin game.ts\n  node --test");
  return EXIT.done;
}

export async function init(
  game: string | undefined,
  folder: string | undefined,
  { ownGame }: { ownGame?: string },
): Promise<ExitStatus> {
  if (ownGame !== undefined && game === undefined) return initOwnGame(ownGame);
  if (ownGame !== undefined || game === undefined || folder === undefined)
    throw new Failure("Give a game and a folder, or --own-game and a folder.");
  const write = newFolder(folder);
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
