import { isEnvelopePath } from "../../../challenge/entries/envelope.js";
import { compareStandings } from "../../../challenge/exports/compare.js";
import { levelAt } from "../../../challenge/folder/layout.js";
import { nameKey } from "../../../challenge/folder/names.js";
import { everyRow } from "../../../challenge/marking/rows.js";
import { type Row, rank, type Standings, standingsOf } from "../../../challenge/marking/standings.js";
import type { Tally } from "../../../challenge/marking/tally.js";
import { groupBy } from "../../../text/collections.js";
import { identityOf } from "../../../text/identity.js";
import { scanChallenge } from "../../standings/scan.js";
import type { Dependencies } from "../../store/ports.js";
import { StoredChallenge } from "../../store/stored-challenge.js";
import { readSummaryCache, type SummaryCache } from "../../store/summary-cache.js";
import { planLevelChange } from "../level-change.js";
import type { Losses } from "../log.js";
import { playUntil } from "../play-until.js";
import type { FileChange } from "./change.js";
import { type OverlaidFile, withChanges, withOneListing } from "./overlay.js";

const MAX_LISTED = 1000;

/**
 * The standings as they will be once nothing is pending. An entrant is `unchecked` if there was no time to play an entry
 * of theirs, or if it is a program that has yet to be run.
 */
async function forecast(challenge: StoredChallenge, cache: SummaryCache, deadline: number) {
  const { tally, pending, programLevels } = await scanChallenge(challenge, cache);
  const entries: Tally["entries"] = tally.entries;
  const waiting = [...groupBy(pending, ({ sender }) => identityOf(sender.entrant)).values()].flat();
  const left = await playUntil(challenge, waiting, deadline, ({ entry, summary }) =>
    entries.push({ summary, ...entry }),
  );
  const { bestEffort: config } = await challenge.config();
  const standings: Standings = config
    ? standingsOf(rank(tally, config), tally, config, 0)
    : { format: 1, title: "", pending: 0, levels: [], rows: [] };
  const programs = pending.filter(({ level }) => programLevels.has(level)).length;
  return { challenge, standings, programs, unchecked: left.map(({ sender }) => sender.entrant) };
}

/** The files that stand in for the stored ones on each side of a comparison. */
export type Sides = Partial<Record<"before" | "after", readonly OverlaidFile[]>>;

/** Forecasts both sides, and compares the points. Only entries with outdated reports are played. */
async function compare(deps: Dependencies, name: string, { before = [], after = [] }: Sides, deadline: number) {
  const cache = await readSummaryCache(deps.store, name);
  const listed = withOneListing(deps, name);
  const forecastWith = async (files: readonly OverlaidFile[]) =>
    forecast(await StoredChallenge.whole(withChanges(listed, name, files), name), cache, deadline);
  const [old, now] = await Promise.all([forecastWith(before), forecastWith(after)]);
  const unchecked = new Map([...old.unchecked, ...now.unchecked].map((entrant) => [identityOf(entrant), entrant]));
  const moveOf = ({ before = 0, after = 0 }) => Math.abs(after - before);
  const moved = compareStandings(old.standings, now.standings)
    .filter(({ subject }) => !unchecked.has(identityOf(subject.entrant)))
    .sort((a, b) => moveOf(b) - moveOf(a));
  const losers = moved.filter(({ levels }) => levels.some(({ before = 0, after = 0 }) => after < before));
  const losses = { entrants: losers.map(({ subject }) => subject.entrant), unchecked: [...unchecked.values()] };
  return { old, now, moved, losses };
}

export const lossesBetween = async (...sides: Parameters<typeof compare>): Promise<Losses> =>
  (await compare(...sides)).losses;

/** The attempts on each changed level that will still count against a limit. */
async function usedAttempts(challenge: StoredChallenge, changes: readonly FileChange[]) {
  const { bestEffort: config } = await challenge.config();
  if ((config?.maxAttempts ?? config?.maxAttemptsPerDay) === undefined) return [];
  const changed = new Set(changes.map(({ path }) => levelAt(path)?.id));
  const envelopes = challenge.folder.files.flatMap(({ path }) => (isEnvelopePath(path) ? [path.split("/")] : []));
  return challenge.levelIds
    .filter((level) => changed.has(level) && !config?.levels.get(level)?.practice)
    .flatMap((level) => {
      const entrants = envelopes.flatMap(([, entrant, sentFor = ""]) =>
        nameKey(sentFor) === nameKey(level) ? [entrant] : [],
      );
      return entrants.length > 0 ? { level, attempts: entrants.length, entrants: new Set(entrants).size } : [];
    });
}

/** Lists whose points the changes would move, the largest move first, and then whose rank alone would move. */
export async function previewChanges(
  deps: Dependencies,
  name: string,
  changes: readonly FileChange[],
  deadline: number,
) {
  const { old, now, moved, losses } = await compare(deps, name, { after: changes }, deadline);
  const ranksIn = ({ rows }: Standings) => new Map(rows.map(({ entrant, rank }) => [identityOf(entrant), rank]));
  const [oldRanks, newRanks] = losses.unchecked.length > 0 ? [] : [ranksIn(old.standings), ranksIn(now.standings)];
  const ranksOf = ({ entrant, name }: Row) => ({
    entrant,
    name,
    rankBefore: oldRanks?.get(identityOf(entrant)),
    rankAfter: newRanks?.get(identityOf(entrant)),
  });
  const listed = new Set(moved.map(({ subject }) => subject.entrant));
  const reranked = everyRow(old.standings)
    .filter(({ entrant }) => !listed.has(entrant))
    .map(ranksOf)
    .filter(({ rankBefore, rankAfter }) => rankBefore !== rankAfter);
  const sent = new Set(changes.map(({ path }) => path));
  const { strays } = await planLevelChange(now.challenge.folder, old.challenge.folder.files, sent, []);
  return {
    total: moved.length,
    changes: moved.slice(0, MAX_LISTED).map(({ subject, before, after, levels }) => ({
      ...ranksOf(subject),
      before,
      after,
      levels: levels.map(({ subject, ...points }) => ({ level: subject, ...points })),
    })),
    unchecked: losses.unchecked.length,
    programsToRun: Math.max(old.programs, now.programs) || undefined,
    strays: [...groupBy(strays, ({ level, fallsTo }) => `${level}/${fallsTo}`).values()].map((group) => ({
      level: group[0]?.level ?? "",
      fallsTo: group[0]?.fallsTo,
      entries: group.length,
    })),
    losses,
    reranked: { total: reranked.length, changes: reranked.slice(0, MAX_LISTED) },
    usedAttempts: await usedAttempts(now.challenge, changes),
  };
}
