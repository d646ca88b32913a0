import { gameOf, withGames } from "../../lib/engine/plugins/game.js";
import type { Plugin } from "../../lib/engine/plugins/plugin.js";
import { GAMES } from "../../lib/games/index.js";

const { movejudgePlugins = [] } = globalThis as { movejudgePlugins?: Plugin[] };

/** The built-in games, and the plug-ins whose scripts the page holds. */
export const PAGE_GAMES = withGames(
  GAMES,
  movejudgePlugins.map((plugin) => gameOf(plugin)),
);
