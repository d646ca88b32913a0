import { compareText } from "../../text/collections.js";
import type { Config, Override } from "../config/config.js";
import { sortedNaturally } from "../folder/order.js";
import type { ScoredEntry } from "./tally.js";

/** What an entrant has on one level. With only an override, it has no entry, outcome or steps. */
export interface Mark {
  points: number;
  steps?: number;
  /** Of the entrant's own level, under a recipe. */
  par?: number;
  /** Of the counted run, or why there is none: an invalid status, or `too-many-runs`. */
  outcome?: string;
  entry?: string;
  override?: Override;
}

export const maxRunsOn = (level: string, { levels, maxRuns = Infinity }: Config): number =>
  levels.get(level)?.practice ? Infinity : maxRuns;

export const hasTooManyRuns = ({ level, summary }: ScoredEntry, config: Config): boolean =>
  summary.runs > maxRunsOn(level, config);

export const isWin = (entry: ScoredEntry, config: Config): boolean =>
  entry.summary.wins > 0 && !hasTooManyRuns(entry, config);

/** Sorts after every time. */
export const NO_RECEIPT = "~";

/** Those with a receipt first, then by Canvas's numbering, then by path. */
function inOrderOfArrival(attempts: readonly ScoredEntry[]): readonly ScoredEntry[] {
  if (attempts.length < 2) return attempts;
  const attachmentOf = ({ sender }: ScoredEntry) => sender.attachment ?? Number.MAX_VALUE;
  return sortedNaturally(attempts, ({ path }) => path).sort(
    (a, b) =>
      compareText(a.summary.receivedAt ?? NO_RECEIPT, b.summary.receivedAt ?? NO_RECEIPT) ||
      attachmentOf(a) - attachmentOf(b),
  );
}

/** An attempt on its way through the stages. */
interface Attempt {
  entry: ScoredEntry;
  points: number;
  /** Whether the points are a share that is still to be rounded. */
  isShare?: boolean;
}

function credit(entry: ScoredEntry, config: Config): Attempt {
  const { points = 0, par: sharedPar = 0 } = config.levels.get(entry.level) ?? {};
  const par = entry.summary.par ?? sharedPar;
  const steps = entry.summary.steps ?? 0;
  if (!isWin(entry, config)) return { entry, points: 0 };
  if (config.scoring === "solved" || steps <= par) return { entry, points };
  return { entry, points: exact((points * par) / steps), isShare: true };
}

/** As in the API, a file that is not valid moves is no attempt, so a stray PDF cannot displace an answer. */
function choose(attempts: Attempt[], config: Config): Attempt | undefined {
  const scored = attempts.filter(({ entry }) => entry.summary.status === "scored");
  const candidates = scored.length > 0 ? scored : attempts;
  if (config.count === "last") return candidates.at(-1);
  const wins = candidates.filter(({ entry }) => isWin(entry, config));
  return wins.sort((a, b) => (a.entry.summary.steps ?? 0) - (b.entry.summary.steps ?? 0))[0] ?? candidates[0];
}

const roundDown = (attempt: Attempt): Attempt =>
  attempt.isShare ? { entry: attempt.entry, points: Math.floor(attempt.points) } : attempt;

function describe({ entry, points }: Attempt, config: Config): Mark {
  const { summary, path } = entry;
  const outcome = hasTooManyRuns(entry, config) ? "too-many-runs" : (summary.outcome ?? summary.status);
  return { points, steps: summary.steps, par: summary.par, outcome, entry: path };
}

const overrule = (mark: Mark | undefined, override?: Override): Mark | undefined =>
  override ? { ...mark, points: override.points, override } : mark;

/** Marks one entrant on one level: credit for each attempt, the choice of one, rounding, and then any override. */
export function markLevel(
  entries: readonly ScoredEntry[],
  override: Override | undefined,
  config: Config,
): { mark?: Mark; counted?: ScoredEntry } {
  const attempts = inOrderOfArrival(entries).map((entry) => credit(entry, config));
  const chosen = choose(attempts, config);
  const mark = chosen && describe(roundDown(chosen), config);
  return { mark: overrule(mark, override), counted: chosen?.entry };
}

/** Drops the error that sums and products of decimal fractions pick up. */
export const exact = (points: number): number => Number(points.toPrecision(15));

/** A level may be named like something that every object inherits. */
export const markIn = (row: { levels: Record<string, Mark> }, level: string): Mark | undefined =>
  Object.hasOwn(row.levels, level) ? row.levels[level] : undefined;
