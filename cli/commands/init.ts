import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { CONFIG_FILE, levelAt } from "../../lib/challenge/folder/layout.js";
import { anyCase, withField } from "../../lib/formats/json/edits.js";
import { GAMES } from "../../lib/games/index.js";
import { printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { listFolder } from "../files/local-files.js";
import { LEVELS_ARE_HIDDEN, newConfig, newFolder } from "../files/new-folder.js";
import { inPackage } from "../files/package-files.js";
import { say } from "../terminal/output.js";

const newSeed = (): string => randomBytes(16).toString("hex");

function copySample(folder: string, sample: string[], change = (text: string) => text): void {
  const write = newFolder(folder);
  for (const { path, location } of listFolder(inPackage("samples", ...sample)))
    write(path, change(readFileSync(location, "utf8")));
}

function initOwnGame(folder: string): ExitStatus {
  copySample(folder, ["plugins", "slide"]);
  say(`${printable(folder)} holds a sliding puzzle. Turn game.ts into your own game. In that folder:`);
  say("  movejudge play challenge/levels/eight.json --plugin game.ts");
  say("  movejudge grade challenge --out results --plugin game.ts\n  node --test");
  return EXIT.done;
}

function initPrograms(folder: string): ExitStatus {
  copySample(folder, ["programs"], (text) => text.replace("init replaces this seed", newSeed));
  const shown = printable(folder);
  say(`${shown} is a turtle challenge that takes programs, with a starter in Python and one in JavaScript.`);
  say(`  movejudge run ${shown}/levels/easy.json --program ${shown}/entries/python/main.py`);
  say(`  movejudge grade ${shown} --out results`);
  return EXIT.done;
}

export async function init(
  game: string | undefined,
  folder: string | undefined,
  { ownGame, program }: { ownGame?: string; program?: string },
): Promise<ExitStatus> {
  const isOneKind = [game, ownGame, program].filter((each) => each !== undefined).length === 1;
  if (isOneKind && ownGame !== undefined) return initOwnGame(ownGame);
  if (isOneKind && program !== undefined) return initPrograms(program);
  if (!isOneKind || game === undefined || folder === undefined)
    throw new Failure("Give a game and a folder, or --own-game and a folder, or --program and a folder.");
  const write = newFolder(folder);
  const seedField = GAMES.find(({ id }) => id === game)?.seedField;
  for (const file of listFolder(inPackage("samples", game))) {
    const text = readFileSync(file.location, "utf8");
    const reseeded = seedField && levelAt(file.path) && withField(text, [anyCase(seedField)], newSeed());
    write(file.path, reseeded || text);
  }
  write(CONFIG_FILE, newConfig(folder, { feedback: "outcome" }));
  const shown = printable(folder);
  say(`${shown} is a ${game} challenge, with sample entries to replace by real ones.`);
  say(`  movejudge check ${shown}\n  movejudge grade ${shown} --out results`);
  say(LEVELS_ARE_HIDDEN);
  return EXIT.done;
}
