import { compareText } from "../../text/collections.js";
import type { Config } from "../config/config.js";
import type { Lateness } from "../config/readers.js";
import { sortedNaturally } from "../folder/order.js";
import type { ScoredEntry } from "./tally.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Sorts after every time. */
export const NO_TIME = "~";

export const maxRunsOn = (level: string, { levels, maxRuns = Infinity }: Config): number =>
  levels.get(level)?.practice ? Infinity : maxRuns;

export const hasTooManyRuns = ({ level, summary }: ScoredEntry, config: Config): boolean =>
  summary.runs > maxRunsOn(level, config);

export const isWin = (entry: ScoredEntry, config: Config): boolean =>
  entry.summary.wins > 0 && !hasTooManyRuns(entry, config);

/** The API's receipt, or else when its sender handed their work in. */
export const timeOfEntry = ({ summary, sender }: ScoredEntry): string | undefined =>
  summary.receivedAt ?? sender.sentAt;

/** Those with a receipt first, then by Canvas's numbering, then by path. */
export function inOrderOfArrival(attempts: readonly ScoredEntry[]): readonly ScoredEntry[] {
  if (attempts.length < 2) return attempts;
  const attachmentOf = ({ sender }: ScoredEntry) => sender.attachment ?? Number.MAX_VALUE;
  return sortedNaturally(attempts, ({ path }) => path).sort(
    (a, b) =>
      compareText(a.summary.receivedAt ?? NO_TIME, b.summary.receivedAt ?? NO_TIME) ||
      attachmentOf(a) - attachmentOf(b),
  );
}

/** An extension only ever helps. */
export const dueAtFor = (entrant: string, { dueAt }: Lateness, { extensions }: Config): number =>
  Math.max(dueAt, extensions.get(entrant) ?? dueAt);

/** Every started day counts. */
export function daysLate(entry: ScoredEntry, config: Config): number {
  if (!config.late) return 0;
  const time = timeOfEntry(entry);
  if (time === undefined) return entry.sender.late ? 1 : 0;
  const dueAt = dueAtFor(entry.sender.entrant, config.late, config);
  return Math.max(Math.ceil((Date.parse(time) - dueAt) / DAY_MS), 0);
}
