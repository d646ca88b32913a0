import type { Game } from "../../lib/engine/game.js";
import { PluginError, unlessPluginFails } from "../../lib/engine/plugins/calls.js";
import { GAMES } from "../../lib/games/index.js";
import { listed, quote } from "../../lib/text/wording.js";
import { explain, Failure } from "../failure.js";

export interface GameOptions {
  plugin?: string[];
  game?: string;
}

async function withPlugins(locations: string[]): Promise<readonly Game[]> {
  const { bundlePlugin } = await import("../../lib/platform/bundle-plugin.js");
  const { withGames } = await import("../../lib/engine/plugins/game.js");
  const { gameOfBundle } = await import("../../lib/engine/plugins/node.js");
  return locations.reduce((games, location) => {
    try {
      const game = gameOfBundle(bundlePlugin(location));
      return games.some(({ code }) => code === game.code) ? games : withGames(games, [game]);
    } catch (error) {
      throw new Failure(`The plug-in ${location} could not be loaded. ${explain(error)}`);
    }
  }, GAMES);
}

/** The built-in games and those given with `--plugin`, which is the only way that a command comes to run users' code. */
export async function gamesOf({ plugin = [], game }: GameOptions): Promise<readonly Game[]> {
  const games = plugin.length > 0 ? await withPlugins(plugin) : GAMES;
  const ids = games.map(({ id }) => id);
  if (game === undefined || ids.includes(game)) return games;
  throw new Failure(`There is no game ${quote(game)}. Choose ${listed(ids, "or")}, or load one with --plugin.`);
}

/** Does some work on a level, and names that level if its plug-in fails. */
export function onLevel<Value>(name: string, work: () => Value): Value {
  const value = unlessPluginFails(work);
  if (value instanceof PluginError) throw new Failure(value.on(name));
  return value;
}
