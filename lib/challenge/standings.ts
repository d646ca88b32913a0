import { compareText, groupBy } from "../input/collections.js";
import type { Config } from "./config.js";
import type { Doubt } from "./doubts.js";
import type { Lms, Sender } from "./lms.js";
import { countedAttempt, exact, isWin, type Mark, markOf, NO_RECEIPT } from "./marking.js";
import { sortedNaturally } from "./order.js";
import { isZipName } from "./paths.js";
import type { Tally } from "./tally.js";

export interface Row {
  rank: number;
  entrant: string;
  name: string;
  points: number;
  /** In counted wins. */
  steps: number;
  late: boolean;
  /** How many of the entrant's files answer no level. */
  unmatched: number;
  levels: Record<string, Mark>;
}

export interface Standings {
  format: 1;
  title: string;
  /** Entries still waiting for their reports. */
  pending: number;
  levels: { id: string; game: string | null; points: number; par?: number }[];
  rows: Row[];
}

/** A row, with what only the gradebooks and the tie rule need. */
export interface Ranked {
  row: Row;
  lms?: Lms;
  /** Why the entrant may have earned other points than the row shows. Empty when the grade is sure. */
  doubts: Doubt[];
  /** The receipt of the latest counted win. */
  finishedAt: string;
}

type Files = Pick<Tally, "entries" | "skipped" | "failed">;

function rankedOf(entrant: string, { entries, skipped, failed }: Files, tally: Tally, config: Config): Ranked {
  const senders = [...entries, ...skipped, ...failed].flatMap(({ sender }) => sender ?? []);
  const labelled: Sender | undefined = senders.filter(({ lms }) => lms).sort((a, b) => compareText(a.name, b.name))[0];
  const attemptsByLevel = groupBy(entries, ({ level }) => level);
  const marks: [string, Mark][] = [];
  const isSharedId = senders.some(({ lms, name }) => lms && (name !== labelled?.name || lms !== labelled.lms));
  const hasClosedZip = skipped.some(({ path }) => isZipName(path));
  let [points, steps, finishedAt, inDoubt] = [0, 0, "", tally.levels.length === 0];
  for (const { id, valid } of tally.levels) {
    const attempts = attemptsByLevel.get(id) ?? [];
    const counted = countedAttempt(attempts, config);
    const mark = markOf(counted, config.overrides.get(entrant)?.get(id), config);
    if (mark) marks.push([id, mark]);
    points += mark?.points ?? 0;
    if (counted && isWin(counted.summary, config)) {
      const receipt = counted.summary.receivedAt ?? NO_RECEIPT;
      steps += counted.summary.steps ?? 0;
      if (receipt > finishedAt) finishedAt = receipt;
    }
    const isShort = (mark?.points ?? 0) < (config.levels.get(id)?.points ?? 0);
    const mayBeBetter = isShort && (hasClosedZip || attempts.some(({ summary }) => summary.unreadable));
    const mayBeMissing = skipped.length > 0 && counted?.summary.status !== "scored";
    const isUnscored = !valid || failed.some(({ level }) => level === id);
    inDoubt ||= !mark?.override && (isUnscored || isSharedId || mayBeMissing || mayBeBetter);
  }
  const name = labelled?.name ?? entrant;
  const late = senders.some((sender) => sender.late);
  const levels = Object.fromEntries(marks);
  const row = { rank: 0, entrant, name, points: exact(points), steps, late, unmatched: skipped.length, levels };
  return {
    row,
    lms: labelled?.lms,
    doubts: inDoubt ? [{ why: "In doubt.", remedy: "Look." }] : [],
    finishedAt: finishedAt || NO_RECEIPT,
  };
}

/** Every entrant who sent a file or has an override, best first. */
export function rank(tally: Tally, config: Config): Ranked[] {
  const byEntrant = <Item extends { sender?: Sender }>(items: Item[]) =>
    groupBy(items, ({ sender }) => sender?.entrant);
  const [entries, skipped, failed] = [byEntrant(tally.entries), byEntrant(tally.skipped), byEntrant(tally.failed)];
  const entrants = new Set([...entries.keys(), ...skipped.keys(), ...failed.keys(), ...config.overrides.keys()]);
  const compare = (a: Ranked, b: Ranked) =>
    b.row.points - a.row.points ||
    a.row.steps - b.row.steps ||
    (config.ties === "earliest" ? compareText(a.finishedAt, b.finishedAt) : 0);
  const ranking = sortedNaturally(
    [...entrants].filter((name) => name !== undefined),
    (name) => name,
  )
    .map((name) => {
      const files = {
        entries: entries.get(name) ?? [],
        skipped: skipped.get(name) ?? [],
        failed: failed.get(name) ?? [],
      };
      return rankedOf(name, files, tally, config);
    })
    .sort(compare);
  for (const [index, ranked] of ranking.entries()) {
    const above = ranking[index - 1];
    ranked.row.rank = above && compare(above, ranked) === 0 ? above.row.rank : index + 1;
  }
  return ranking;
}

export function standingsOf(ranking: readonly Ranked[], tally: Tally, config: Config, pending: number): Standings {
  const levels = tally.levels.map(({ id, game }) => ({ id, game, points: 0, ...config.levels.get(id) }));
  return { format: 1, title: config.title, pending, levels, rows: ranking.map(({ row }) => row) };
}

/** A level may be named like something that every object inherits. */
export const markIn = (row: Pick<Row, "levels">, level: string): Mark | undefined =>
  Object.hasOwn(row.levels, level) ? row.levels[level] : undefined;
