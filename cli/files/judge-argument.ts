import type { Game } from "../../lib/engine/game.js";
import { Judge } from "../../lib/engine/judge.js";
import { PLAYABLE_GAMES } from "../../lib/games/playable.js";
import { listed, quote } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { readSettingsArgument } from "./file-arguments.js";

export interface GameOptions {
  plugin?: string[];
  game?: string;
}

/** Adds the games named by `--plugin` to `own`. It is the only place where a command loads users' code. */
export async function withPlugins(own: readonly Game[], { plugin = [], game }: GameOptions): Promise<readonly Game[]> {
  const games =
    plugin.length > 0 ? (await import("../../lib/platform/bundle-plugin.js")).loadPlugins(own, plugin) : own;
  const ids = games.map(({ id }) => id);
  if (game === undefined || ids.includes(game)) return games;
  throw new Failure(`There is no game ${quote(game)}. Choose ${listed(ids, "or")}, or load one with --plugin.`);
}

/** The level that is named on the command line. It needs no generator, so `run` starts without reading them. */
export async function openJudge(location: string, options: GameOptions): Promise<Judge> {
  const games = await withPlugins(PLAYABLE_GAMES, options);
  return new Judge(await readSettingsArgument(location), games, options.game);
}
