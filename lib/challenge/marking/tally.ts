import type { Placed, Skipped } from "../entries/inventory.js";
import type { LevelFacts } from "../levels/levels.js";
import type { Summary } from "./summary.js";

export interface ScoredEntry extends Placed {
  summary: Summary;
}

/** A challenge folder with its entries scored: with `challenge.json`, all that the results are made from. */
export interface Tally {
  levels: LevelFacts[];
  entries: ScoredEntry[];
  skipped: Skipped[];
  /** Entries that the service could not score. */
  failed: Placed[];
}
