import { readFileSync } from "node:fs";
import { folderDocument } from "../../lib/formats/folder-document.js";
import { filesIn } from "./cli.js";

/** For each game, the paths in its sample of a level, a win and a loss. */
export const SAMPLE_PATHS = {
  turtle: { settings: "game-settings.json", win: "moves.json", loss: "moves-hasty.txt" },
  minefield: { settings: "game-settings.json", win: "moves.json", loss: "moves-hit.txt" },
  navigator: { settings: "game-settings.json", win: "moves.txt", loss: "moves-penniless.txt" },
  dungeon: { settings: "levels/vault.json", win: "entries/winner/vault.txt", loss: "entries/loser/vault.txt" },
  adventure: { settings: "settings/", win: "moves.txt", loss: "moves-hungry.txt" },
};

/** A file's bytes, or a folder's as one document. */
function read(path) {
  if (!path.endsWith("/")) return readFileSync(path);
  return Buffer.from(folderDocument(Object.entries(filesIn(path, null)).map(([path, bytes]) => ({ path, bytes }))));
}

export const samplePath = (game, part) => `samples/${game}/${SAMPLE_PATHS[game][part]}`;

export const sampleOf = (game) =>
  Object.fromEntries(["settings", "win", "loss"].map((part) => [part, read(samplePath(game, part))]));
