import { groupBy } from "../../text/collections.js";
import type { Config } from "../config/config.js";
import { isWin } from "./attempts.js";
import { markLevel } from "./stages.js";
import type { ScoredEntry } from "./tally.js";

/** The fewest steps of the counted wins of all ranked entrants but one. */
export type RivalsFewest = (entrant: string) => number;

/** Only lateness can make a choice of attempt depend on the others' choices, and then two rounds nearly always do. */
const MAX_ROUNDS = 8;

function fewestOn(entries: readonly ScoredEntry[], config: Config): RivalsFewest {
  const byEntrant = [...groupBy(entries, ({ sender }) => sender.entrant)].sort(([a], [b]) => (a < b ? -1 : 1));
  let leaders: { entrant: string; steps: number }[] = [];
  const rivalsFewest: RivalsFewest = (entrant) =>
    leaders.find((leader) => leader.entrant !== entrant)?.steps ?? Infinity;
  for (let round = 0; round < (config.late ? MAX_ROUNDS : 1); round++) {
    const wins = byEntrant.flatMap(([entrant, own]) => {
      const { counted } = markLevel(own, undefined, config, rivalsFewest(entrant));
      return counted && isWin(counted, config) ? { entrant, steps: counted.summary.steps ?? 0 } : [];
    });
    const before = JSON.stringify(leaders);
    leaders = wins.sort((a, b) => a.steps - b.steps).slice(0, 2);
    if (JSON.stringify(leaders) === before) break;
  }
  return rivalsFewest;
}

/** By level, what relative scoring measures a win against. Nobody is measured against their own other attempts. */
export function benchmarksOf(entries: readonly ScoredEntry[], config: Config): Map<string, RivalsFewest> {
  if (config.scoring !== "relative") return new Map();
  const ranked = entries.filter(({ sender, isCopied }) => !isCopied && !config.entrants.get(sender.entrant)?.status);
  return new Map(
    Array.from(
      groupBy(ranked, ({ level }) => level),
      ([level, own]) => [level, fewestOn(own, config)],
    ),
  );
}
