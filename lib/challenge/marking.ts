import { compareText } from "../input/collections.js";
import type { Config, Override } from "./config.js";
import { sortedNaturally } from "./order.js";
import type { Summary } from "./summary.js";
import type { ScoredEntry } from "./tally.js";

/** What an entrant has on one level. With only an override, it has no entry, outcome or steps. */
export interface Mark {
  points: number;
  steps?: number;
  /** Of the counted run, or why there is none: an invalid status, or `too-many-runs`. */
  outcome?: string;
  entry?: string;
  override?: Override;
}

export const hasTooManyRuns = ({ runs }: Summary, { maxRuns }: Config): boolean => runs > (maxRuns ?? Infinity);

export const isWin = (summary: Summary, config: Config): boolean =>
  summary.wins > 0 && !hasTooManyRuns(summary, config);

/** Sorts after every time. */
export const NO_RECEIPT = "~";

/** Those with a receipt first, then by Canvas's numbering, then by path. */
function inOrderOfArrival(attempts: readonly ScoredEntry[]): ScoredEntry[] {
  const attachmentOf = ({ sender }: ScoredEntry) => sender.attachment ?? Number.MAX_VALUE;
  return sortedNaturally(attempts, ({ path }) => path).sort(
    (a, b) =>
      compareText(a.summary.receivedAt ?? NO_RECEIPT, b.summary.receivedAt ?? NO_RECEIPT) ||
      attachmentOf(a) - attachmentOf(b),
  );
}

/** As in the API, a file that is not valid moves is no attempt, so a stray PDF cannot displace an answer. */
export function countedAttempt(attempts: readonly ScoredEntry[], config: Config): ScoredEntry | undefined {
  if (attempts.length < 2) return attempts[0];
  const ordered = inOrderOfArrival(attempts);
  const scored = ordered.filter(({ summary }) => summary.status === "scored");
  const candidates = scored.length > 0 ? scored : ordered;
  if (config.count === "last") return candidates.at(-1);
  const wins = candidates.filter(({ summary }) => isWin(summary, config));
  return wins.sort((a, b) => (a.summary.steps ?? 0) - (b.summary.steps ?? 0))[0] ?? candidates[0];
}

function pointsFor({ level, summary }: ScoredEntry, config: Config): number {
  const { points = 0, par = 0 } = config.levels.get(level) ?? {};
  const steps = summary.steps ?? 0;
  if (!isWin(summary, config)) return 0;
  return config.scoring === "solved" || steps <= par ? points : Math.floor(exact((points * par) / steps));
}

/** Drops the error that sums and products of decimal fractions pick up. */
export const exact = (points: number): number => Number(points.toPrecision(15));

export function markOf(
  counted: ScoredEntry | undefined,
  override: Override | undefined,
  config: Config,
): Mark | undefined {
  if (!counted) return override && { points: override.points, override };
  const { summary, path } = counted;
  return {
    points: override?.points ?? pointsFor(counted, config),
    steps: summary.steps,
    outcome: hasTooManyRuns(summary, config) ? "too-many-runs" : (summary.outcome ?? summary.status),
    entry: path,
    override,
  };
}

/** A level may be named like something that every object inherits. */
export const markIn = (row: { levels: Record<string, Mark> }, level: string): Mark | undefined =>
  Object.hasOwn(row.levels, level) ? row.levels[level] : undefined;
