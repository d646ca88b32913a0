import { Judge } from "../../lib/engine/judge.js";
import { GAMES } from "../../lib/games/index.js";
import { readSettingsArgument } from "./local-files.js";

/** The level that is named on the command line. */
export const openJudge = async (location: string, { game }: { game?: string }): Promise<Judge> =>
  new Judge(await readSettingsArgument(location), GAMES, game);
