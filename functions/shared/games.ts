import { readFileSync } from "node:fs";
import type { Game } from "../../lib/engine/game.js";
import { withBundles } from "../../lib/engine/plugins/node.js";
import { GAMES } from "../../lib/games/index.js";
import { PLUGINS_FILE } from "./names.js";

export function openGames(): readonly Game[] {
  const plugins: string[] = JSON.parse(readFileSync(new URL(PLUGINS_FILE, import.meta.url), "utf8"));
  return withBundles(GAMES, plugins);
}
