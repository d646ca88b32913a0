import { bestFirst, measureOf } from "../../engine/objective.js";
import { compareText, groupBy } from "../../text/collections.js";
import type { Config } from "../config/config.js";
import type { Placed } from "../entries/inventory.js";
import { forEachMember } from "../entries/senders.js";
import { hasTooManyRuns, isWin } from "./attempts.js";
import { markLevel, type OthersBest } from "./mark.js";
import { asOneRun, drawsOf } from "./summary.js";
import type { FailedEntry, ScoredEntry, Tally } from "./tally.js";

/** The two best counted wins on each draw of a level, the better first. `draw` is missing for the first draw. */
export type Leaders = { entrant: string; steps: number; score?: number; path: string; draw?: number }[];

/** Leaves out the entrant's own wins, since nobody is measured against their own attempts. */
export function othersBest(leaders: Leaders | undefined, entrant: string): OthersBest {
  const measures: number[] = [];
  for (const leader of leaders ?? []) if (leader.entrant !== entrant) measures[leader.draw ?? 0] ??= measureOf(leader);
  return measures;
}

/**
 * With a late penalty or several draws, which attempt counts can depend on the others' counted attempts, so the leaders are
 * found in rounds until they stop changing. Two rounds nearly always suffice.
 */
const MAX_ROUNDS = 8;

function leadersOn(entries: readonly ScoredEntry[], config: Config): Leaders {
  const byEntrant = [...groupBy(entries, ({ sender }) => sender.entrant)].sort(([a], [b]) => compareText(a, b));
  const objective = entries.find(({ summary }) => summary.wins > 0)?.summary.objective;
  const rounds = config.late || entries.some(({ summary }) => summary.draws) ? MAX_ROUNDS : 1;
  let leaders: Leaders = [];
  for (let round = 0; round < rounds; round++) {
    const wins = byEntrant.flatMap(([entrant, own]) => {
      const { counted } = markLevel(own, undefined, config, othersBest(leaders, entrant));
      if (!counted || hasTooManyRuns(counted, config)) return [];
      return drawsOf(counted.summary).flatMap(({ won, steps = 0, score }, draw) =>
        won ? { entrant, steps, score, path: counted.path, draw: draw || undefined } : [],
      );
    });
    const before = JSON.stringify(leaders);
    const byDraw = groupBy(wins.sort(bestFirst(objective)), ({ draw }) => draw);
    leaders = [...byDraw.values()].flatMap((own) => own.slice(0, 2));
    if (JSON.stringify(leaders) === before) break;
  }
  return leaders;
}

const rankedAmong = <File extends Placed>(entries: readonly File[], config: Config): File[] =>
  forEachMember(entries).filter(({ sender, isCopied }) => !isCopied && !config.entrants.get(sender.entrant)?.status);

/** An override settles its entrant's files on that level. */
const isSettled = ({ sender, level }: Placed, config: Config): boolean =>
  config.overrides.get(sender.entrant)?.has(level) === true;

/** The leaders of each level, against whom relative scoring measures a win. */
export function leadersOf(entries: readonly ScoredEntry[], config: Config): Map<string, Leaders> {
  if (config.scoring !== "relative") return new Map();
  const byLevel = groupBy(rankedAmong(entries, config), ({ level }) => level);
  return new Map(Array.from(byLevel, ([level, own]) => [level, leadersOn(own, config)]));
}

/**
 * The leaders if each file that was not played as a win, but may have been meant as one, counted. Those are routes
 * wrapped over lines and files that answer no level by their names.
 */
export function possibleLeadersOf({ entries, skipped }: Tally, config: Config): Map<string, Leaders> {
  if (config.scoring !== "relative") return new Map();
  const isWrapped = (entry: ScoredEntry) => entry.summary.joined?.wins && !isSettled(entry, config);
  const misnamed = skipped
    .flatMap(({ path, sender, trials = [] }) => (sender ? trials.map((trial) => ({ path, sender, ...trial })) : []))
    .filter((entry) => isWin(entry, config) && !isSettled(entry, config));
  if (misnamed.length === 0 && !entries.some(isWrapped)) return new Map();
  const joined = entries.map((entry) => (isWrapped(entry) ? { ...entry, summary: asOneRun(entry.summary) } : entry));
  return leadersOf([...joined, ...misnamed], config);
}

/** The entries that could not be scored, and might have been leaders. */
export const failedRivalsOf = ({ failed }: Tally, config: Config): FailedEntry[] =>
  config.scoring === "relative" ? rankedAmong(failed, config).filter((entry) => !isSettled(entry, config)) : [];
