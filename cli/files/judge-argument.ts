import { Judge } from "../../lib/engine/judge.js";
import { readSettingsArgument } from "./local-files.js";
import { type GameOptions, gamesOf } from "./plugins.js";

/** The level that is named on the command line. */
export async function openJudge(location: string, options: GameOptions): Promise<Judge> {
  const games = await gamesOf(options);
  return new Judge(await readSettingsArgument(location), games, options.game);
}
