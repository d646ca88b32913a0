import { addMeasures, costOf, gapOf, measureOf, type Objective } from "../../engine/objective.js";
import { compareText, groupBy } from "../../text/collections.js";
import type { Config } from "../config/config.js";
import type { EntrantRules, LevelRules } from "../config/readers.js";
import { isUnmatched } from "../entries/inventory.js";
import { byEntrant, type Lms, type Sender } from "../entries/senders.js";
import { sortedNaturally } from "../folder/order.js";
import { NO_TIME, timeOfEntry, winsOf } from "./attempts.js";
import { exact } from "./fraction.js";
import { isMarkedLate } from "./lateness.js";
import { type Mark, markLevel } from "./mark.js";
import { EntrantDirectory, resolveNames } from "./names.js";
import { failedRivalsOf, type Leaders, leadersOf, othersBest, possibleLeadersOf } from "./relative.js";
import { misplacedIn, type ScoredEntry, sendersByEntrant, type Tally } from "./tally.js";
import { totalObjective } from "./total.js";
import { reasonsToWithhold } from "./withholding/checks.js";
import { unwonRecipesOf } from "./withholding/identity.js";
import type { MarkedEntrant, WithholdReason } from "./withholding/shared.js";

export interface Row {
  rank: number;
  entrant: string;
  name: string;
  points: number;
  /** The total steps of the counted wins. */
  steps: number;
  /** The total that breaks ties in place of `steps`, if a level has an objective. `totalObjective` explains it. */
  score?: number;
  late: boolean;
  /** How many of the entrant's files answer no level. */
  unmatched: number;
  levels: Record<string, Mark>;
  /** Why the grade is withheld from gradebooks. It is missing when the grade is certain. */
  withheld?: WithholdReason[];
}

export interface Standings {
  format: 1;
  title: string;
  /** Entries still waiting for their reports. */
  pending: number;
  levels: ({ id: string; game: string | null; objective?: Objective } & LevelRules)[];
  rows: Row[];
  /** Hidden and disqualified entrants, if there are any. Only organisers see them. */
  unranked?: (Omit<Row, "rank"> & Pick<EntrantRules, "status" | "note">)[];
}

/** A row, with what only the gradebooks and the tie rule need. */
export interface Ranked {
  row: Row;
  lms?: Lms;
  sid?: string;
  /** The entrant's rules under `entrants` in `challenge.json`. */
  rules?: EntrantRules;
  /** What each of the entrant's attempts would earn if it counted. */
  earned: [ScoredEntry, number][];
  /** Why the entrant may have earned other points than the row shows. Empty when the grade is sure. */
  withholdReasons: WithholdReason[];
  /** The counted wins' total cost. Under a recipe only the gap to par counts, so that an easy level is no advantage. */
  tieBreak: number;
  wins: number;
  /** The time of the latest counted win. */
  finishedAt: string;
}

/** What is known of an entrant before marking. */
type EntrantFiles = Omit<MarkedEntrant, "levels" | "config" | "marks" | "pointsIf">;

/** The display name on the entrant's latest entry that has one, so that a new token can correct a name. */
const rosterName = (entries: readonly ScoredEntry[]): string | undefined =>
  entries
    .flatMap(({ summary }) => (summary.name ? summary : []))
    .sort((a, b) => compareText(b.receivedAt ?? "", a.receivedAt ?? "") || compareText(a.name ?? "", b.name ?? ""))[0]
    ?.name;

function markEntrant(
  files: EntrantFiles,
  { levels }: Tally,
  config: Config,
  leaders: Map<string, Leaders>,
  objective: Objective | undefined,
): Ranked {
  const { entrant, senders, skipped } = files;
  const labelled: Sender | undefined = senders.filter(({ lms }) => lms).sort((a, b) => compareText(a.name, b.name))[0];
  const entries = files.entries.filter(({ isCopied }) => !isCopied);
  const attemptsByLevel = groupBy(entries, ({ level }) => level);
  const marks = new Map<string, Mark>();
  const earned: Ranked["earned"] = [];
  let points = 0;
  let steps = 0;
  let wins = 0;
  let cost = 0;
  let tieBreak = 0;
  let finishedAt = "";
  for (const { id } of levels) {
    const marked = markLevel(
      attemptsByLevel.get(id) ?? [],
      config.overrides.get(entrant)?.get(id),
      config,
      othersBest(leaders.get(id), entrant),
    );
    for (const attempt of marked.earned) earned.push(attempt);
    const { mark, counted } = marked;
    if (mark) marks.set(id, mark);
    points += mark?.points ?? 0;
    if (!counted || config.levels.get(id)?.practice) continue;
    const time = timeOfEntry(counted) ?? NO_TIME;
    for (const win of winsOf(counted, config)) {
      wins++;
      steps += win.steps ?? 0;
      cost = addMeasures(cost, costOf(measureOf(win), counted.summary.objective));
      tieBreak = addMeasures(tieBreak, gapOf(measureOf(win), win.par ?? 0, counted.summary.objective));
      if (time > finishedAt) finishedAt = time;
    }
  }
  const row = {
    rank: 0,
    entrant,
    name: labelled?.name ?? rosterName(files.entries) ?? entrant,
    points: exact(points),
    steps,
    score: objective && costOf(cost, objective),
    late:
      senders.some((sender) => isMarkedLate(sender, config)) || [...marks.values()].some(({ daysLate }) => daysLate),
    unmatched: skipped.filter(isUnmatched).length,
    levels: Object.fromEntries(marks),
  };
  const pointsIf: MarkedEntrant["pointsIf"] = (level, supposed, lateness) => {
    const own = supposed.filter((entry) => entry.level === level);
    return markLevel(own, undefined, config, othersBest(leaders.get(level), entrant), lateness).mark?.points ?? 0;
  };
  const withholdReasons = reasonsToWithhold({ ...files, marks, config, levels, entries, pointsIf });
  return {
    row,
    lms: labelled?.lms,
    sid: labelled?.sid,
    rules: config.entrants.get(entrant),
    earned,
    withholdReasons,
    tieBreak,
    wins,
    finishedAt: finishedAt || NO_TIME,
  };
}

/**
 * Compares two entrants: negative when the first ranks higher, and 0 for a tie. Under an objective a win may earn no
 * point, as it does against a par of 0, so wins are counted before their cost can put them behind a loss.
 */
const orderOf =
  ({ ties }: Pick<Config, "ties">, objective: Objective | undefined) =>
  (a: Ranked, b: Ranked): number =>
    b.row.points - a.row.points ||
    (objective ? b.wins - a.wins : 0) ||
    a.tieBreak - b.tieBreak ||
    (ties === "earliest" ? compareText(a.finishedAt, b.finishedAt) : 0);

/** Groups a tally's files by entrant, and resolves each name in the rules to an entrant's id. */
function splitByEntrant(
  tally: Tally,
  written: Config,
  misplaced: Set<string>,
): { config: Config; files: EntrantFiles[] } {
  const entries = byEntrant(tally.entries);
  const skipped = byEntrant(tally.skipped);
  const failed = byEntrant(tally.failed);
  const senders = sendersByEntrant(tally);
  const entrants = new EntrantDirectory(senders);
  const { config, ambiguousRules } = resolveNames(written, entrants);
  const namesakes = entrants.namesakes();
  const possibleLeaders = possibleLeadersOf(tally, config);
  const failedRivals = failedRivalsOf(tally, config);
  const unwonRecipes = unwonRecipesOf(tally, config);
  const names = sortedNaturally(new Set([...senders.keys(), ...config.overrides.keys()]), (name) => name);
  const files = names.map((entrant) => ({
    entrant,
    senders: senders.get(entrant) ?? [],
    entries: entries.get(entrant) ?? [],
    skipped: skipped.get(entrant) ?? [],
    failed: failed.get(entrant) ?? [],
    ambiguousRules: ambiguousRules.filter(({ name, candidates }) => name === entrant || candidates.includes(entrant)),
    namesakes: namesakes.get(entrant) ?? [],
    misplaced,
    possibleLeaders,
    failedRivals,
    unwonRecipes,
  }));
  return { config, files };
}

export const levelsOf = ({ levels }: Tally, config: Config): Standings["levels"] =>
  levels.map(({ id, game, objective }) => ({ id, game, objective, points: 0, ...config.levels.get(id) }));

/** Marks and ranks every entrant who sent a file or has an override, best first. Unranked entrants have the rank 0. */
export function rank(tally: Tally, written: Config, misplaced = misplacedIn(tally)): Ranked[] {
  // Results on different settings cannot be compared.
  if (tally.hasOwnSettings) return [];
  const { config, files } = splitByEntrant(tally, written, new Set(misplaced));
  const leaders = leadersOf(tally.entries, config);
  const objective = totalObjective(levelsOf(tally, config));
  const compare = orderOf(config, objective);
  const ranking = files.map((own) => markEntrant(own, tally, config, leaders, objective)).sort(compare);
  const ranks = ranking.filter(({ rules }) => !rules?.status);
  for (const [index, ranked] of ranks.entries()) {
    const above = ranks[index - 1];
    ranked.row.rank = above && compare(above, ranked) === 0 ? above.row.rank : index + 1;
  }
  return ranking;
}

export function standingsOf(ranking: readonly Ranked[], tally: Tally, config: Config, pending: number): Standings {
  const levels = levelsOf(tally, config);
  const rows = ranking.map(({ row, withholdReasons }) =>
    withholdReasons.length > 0 ? { ...row, withheld: withholdReasons } : row,
  );
  const unranked = rows.flatMap(({ rank, ...row }, index) => {
    const { status, note } = ranking[index]?.rules ?? {};
    return rank === 0 ? { ...row, status, note } : [];
  });
  const ranked = rows.filter(({ rank }) => rank > 0);
  return { format: 1, title: config.title, pending, levels, rows: ranked, ...(unranked.length > 0 && { unranked }) };
}
