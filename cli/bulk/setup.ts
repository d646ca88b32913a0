import { type PairOptions, PairScorer } from "../../lib/bulk/scorer.js";
import { withBundles } from "../../lib/engine/plugins/node.js";
import { PLAYABLE_GAMES } from "../../lib/games/playable.js";

/** What a thread needs to score pairs, as plain data. */
export interface Setup {
  /** The plug-ins' bundles. */
  plugins: string[];
  options: PairOptions;
}

/** What a plug-in logs would otherwise land among the answers. */
export function logToStandardError(): void {
  Object.assign(console, { log: console.error, info: console.error, debug: console.error });
}

export function openScorer({ plugins, options }: Setup): PairScorer {
  logToStandardError();
  return new PairScorer(withBundles(PLAYABLE_GAMES, plugins), options);
}
