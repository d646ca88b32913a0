import type { Game } from "../../lib/engine/game.js";
import { PluginError, unlessPluginFails } from "../../lib/engine/plugins/calls.js";
import { GAMES } from "../../lib/games/index.js";
import { listed, quote } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";

export interface GameOptions {
  plugin?: string[];
  game?: string;
}

/** The built-in games and those given with `--plugin`, which is the only way that a command comes to run users' code. */
export async function gamesOf({ plugin = [], game }: GameOptions): Promise<readonly Game[]> {
  const games =
    plugin.length > 0 ? (await import("../../lib/platform/bundle-plugin.js")).loadPlugins(GAMES, plugin) : GAMES;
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
