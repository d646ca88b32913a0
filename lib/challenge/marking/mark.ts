// Marks one entrant on one level, in stages: credit for each attempt, the late penalty, the choice of an attempt,
// rounding, and an override.
import { costOf, gapOf, measureOf, resultText } from "../../engine/objective.js";
import { counted } from "../../text/wording.js";
import { type Config, decimalsOn } from "../config/config.js";
import type { Override } from "../config/readers.js";
import { hasTooManyRuns, inOrderOfArrival, verdictOn, winsOf } from "./attempts.js";
import { Fraction } from "./fraction.js";
import { type DaysLate, daysLate } from "./lateness.js";
import { type DrawResult, drawsOf } from "./summary.js";
import type { ScoredEntry } from "./tally.js";

/** An entrant's result on one level. A mark from an override alone has no entry, outcome or steps. */
export interface Mark {
  points: number;
  steps?: number;
  /** The score of the counted win, in a game with an objective. */
  score?: number;
  /** The par of the entrant's own level, under a recipe. */
  par?: number;
  /** The outcome of the counted run, or why there is none: an invalid status, or `too-many-runs`. */
  outcome?: string;
  /** For a program, how many of the draws that count it won. */
  draws?: { won: number; of: number };
  entry?: string;
  override?: Override;
  /** How far the counted attempt came, from 0 to 1. It is set for a loss under partial credit. */
  progress?: number;
  /** The started days by which the counted attempt was late. */
  daysLate?: number;
  /** Explains the points, with a sentence for each stage that affected them. Standings of the first release lack it. */
  why?: string;
}

/** An attempt while it is being marked. Each stage adds a sentence to `why`. */
interface Attempt {
  entry: ScoredEntry;
  points: Fraction;
  /** Whether it earns the level's full points, which are never rounded. */
  isFull?: boolean;
  progress?: number;
  daysLate?: number;
  why: string;
}

type Credit = Omit<Attempt, "entry">;

/** For each draw, the measure of the other ranked entrants' best counted win, if there is one. */
export type OthersBest = readonly (number | undefined)[];

const NOTHING = new Fraction(0n);

const percent = (share: number): string => `${Fraction.of(share).times(100)}%`;

function lossCredit({ progress }: DrawResult, maxPoints: number, config: Config): Credit {
  const nothing = (why: string) => ({ points: NOTHING, why });
  if (config.partial === 0) return nothing("Not won.");
  if (progress === undefined) return nothing("Not won, and it is not known how near it came.");
  if (progress === 0) return { ...nothing("Not won, and never nearer to it than at the start."), progress };
  const points = Fraction.of(maxPoints).times(config.partial).times(progress);
  return {
    points,
    progress,
    why: `Not won, but ${percent(progress)} of the way: ${percent(config.partial)} × ${percent(progress)} × ${maxPoints} = ${points}.`,
  };
}

/** Points times a ratio of two measures. Fractional scores are already rounded, so their last digits must cost no point. */
function timesRatio(points: number, numerator: number, denominator: number): Fraction {
  if (Number.isInteger(numerator) && Number.isInteger(denominator))
    return Fraction.of(points).times(numerator).dividedBy(denominator);
  return Fraction.of(Number((points * (numerator / denominator)).toPrecision(10)));
}

/** The points for one draw, if it were the only one. `othersBest` measures the other ranked entrants' best win on it. */
function drawCredit(draw: DrawResult, entry: ScoredEntry, config: Config, othersBest: number | undefined): Credit {
  const { points: maxPoints = 0, par = 0 } = config.levels.get(entry.level) ?? {};
  if (!draw.won) return lossCredit(draw, maxPoints, config);
  const { objective } = entry.summary;
  const { scoring, partial } = config;
  const measure = measureOf(draw);
  const won = `Won ${resultText(draw)}`;
  const full = (why: string) => ({ points: Fraction.of(maxPoints), isFull: true, why });
  if (scoring === "solved" || maxPoints === 0) return full(`${won}.`);
  const isRelative = scoring === "relative";
  const target = isRelative ? (othersBest ?? measure) : (draw.par ?? par);
  const best = objective ? "the best" : "the fewest";
  if (gapOf(measure, target, objective) <= 0)
    return full(isRelative ? `${won}, ${best}.` : `${won}, and par is ${target}.`);
  // The measure is the worse of the two, so this is target / measure where less is better, and else its inverse.
  const lower = Math.min(measure, target);
  const higher = Math.max(measure, target);
  const share = timesRatio(maxPoints, lower, higher);
  const least = Fraction.of(maxPoints).times(partial);
  const name = isRelative ? `${best} ${objective ? "is" : "are"}` : "par is";
  const why = `${won}, and ${name} ${target}: ${maxPoints} × ${lower}/${higher} = ${share}.`;
  if (share.compare(least) >= 0) return { points: share, why };
  return { points: least, why: `${why} A win earns at least ${percent(partial)}: ${least}.` };
}

/** Explains a program's mean without a figure of any single draw, since its entrant reads this. */
function whyMean({ summary }: ScoredEntry, credits: Credit[], mean: Fraction, config: Config): string {
  const { wins, runs, message } = summary;
  const full = credits.find(({ isFull }) => isFull);
  const isWorse = credits.filter(({ isFull }) => isFull).length < wins;
  const hasPartial = credits.some(({ progress }) => progress);
  if (!isWorse && !hasPartial)
    return full && wins < runs ? `${message}: ${full.points} × ${wins}/${runs} = ${mean}.` : `${message}.`;
  const target = config.scoring === "relative" ? "the best on its draw" : "its draw's par";
  const rules = [isWorse && `each win measured against ${target}`, hasPartial && "partial credit for losses"];
  return `${message}. With ${rules.filter(Boolean).join(", and ")}, the mean is ${mean}.`;
}

/** The points for an attempt before any penalty, which are the mean over its draws. */
function credit(entry: ScoredEntry, config: Config, othersBest: OthersBest | undefined): Attempt {
  const { status, runs, draws } = entry.summary;
  const nothing = (why: string) => ({ entry, points: NOTHING, why });
  if (status === "invalid-settings") return nothing("Not played, as the level is broken.");
  if (status === "invalid-moves")
    return nothing(config.programs.has(entry.level) ? "Not a program that can be run." : "Not valid moves.");
  if (hasTooManyRuns(entry, config))
    return nothing(`It holds ${counted(runs, "run")}, but may hold ${config.maxRuns}.`);
  const credits = drawsOf(entry.summary).map((draw, index) => drawCredit(draw, entry, config, othersBest?.[index]));
  if (!draws) return { entry, ...(credits[0] as Credit) };
  const points = credits.reduce((sum, each) => sum.plus(each.points), NOTHING).dividedBy(credits.length);
  return { entry, points, isFull: credits.every(({ isFull }) => isFull), why: whyMean(entry, credits, points, config) };
}

/**
 * Applies the penalty for the fewest days that the attempt may be late. If more would matter, the grade is withheld.
 */
function applyLatePenalty(attempt: Attempt, { least: days, most }: DaysLate, config: Config): Attempt {
  if (days === 0) return attempt;
  const kept = Fraction.of(config.late?.perDay ?? 0).times(Math.min(days, Number.MAX_SAFE_INTEGER)).complement;
  const points = attempt.points.times(kept);
  if (points.compare(attempt.points) === 0) return { ...attempt, daysLate: days };
  return {
    ...attempt,
    points,
    isFull: false,
    daysLate: days,
    why: `${attempt.why} ${most > days ? "At least " : ""}${counted(days, "day")} late keeps ${kept.times(100)}%: ${points}.`,
  };
}

/**
 * Chooses the attempt that counts. As in the API, an invalid file is no attempt, so a stray PDF cannot displace an
 * answer.
 */
function chooseAttempt(attempts: Attempt[], config: Config): Attempt | undefined {
  if (attempts.length < 2) return attempts[0];
  const scored = attempts.filter(({ entry }) => entry.summary.status === "scored");
  const candidates = scored.length > 0 ? scored : attempts;
  const wins = ({ entry }: Attempt) => winsOf(entry, config).length;
  const cost = (attempt: Attempt) =>
    wins(attempt) > 0 ? costOf(measureOf(attempt.entry.summary), attempt.entry.summary.objective) : 0;
  const [best] =
    config.count === "last"
      ? candidates.slice(-1)
      : candidates.toSorted((a, b) => b.points.compare(a.points) || wins(b) - wins(a) || cost(a) - cost(b));
  if (!best || scored.length === 0) return best;
  const invalid = attempts.length - scored.length;
  const choice = [
    scored.length > 1 && `The ${config.count} of ${scored.length} attempts counts.`,
    invalid > 0 && `${counted(invalid, "invalid file is", "invalid files are")} not counted as an attempt.`,
  ];
  return { ...best, why: [...choice, best.why].filter(Boolean).join(" ") };
}

const rounded = ({ entry, points, isFull }: Attempt, config: Config): number =>
  isFull ? Number(points.numerator) / Number(points.denominator) : points.roundedDown(decimalsOn(entry.level, config));

function roundDown(attempt: Attempt, config: Config): Mark {
  const { entry, progress, daysLate, why } = attempt;
  const { steps, score, par, draws, wins } = entry.summary;
  const points = rounded(attempt, config);
  const isLower = !attempt.isFull && attempt.points.compare(Fraction.of(points)) > 0;
  return {
    points,
    steps,
    score,
    par,
    outcome: verdictOn(entry, config).outcome,
    draws: draws && { won: wins, of: draws.length },
    entry: entry.path,
    progress,
    daysLate,
    why: why.replaceAll("….", "…") + (isLower ? ` Rounded down to ${points}.` : ""),
  };
}

function applyOverride(mark: Mark | undefined, override: Override | undefined): Mark | undefined {
  if (!override) return mark;
  const set = `An override sets ${override.points}${mark ? ` in place of ${mark.points}` : ""}.`;
  return { ...mark, points: override.points, override, why: mark ? `${mark.why} ${set}` : set };
}

export interface LevelMarking {
  mark?: Mark;
  counted?: ScoredEntry;
  /** What each attempt would earn if it counted. */
  earned: [ScoredEntry, number][];
}

/** Marks one entrant on one level. `daysOf` lets a check for withholding suppose another lateness. */
export function markLevel(
  entries: readonly ScoredEntry[],
  override: Override | undefined,
  config: Config,
  othersBest?: OthersBest,
  daysOf = (entry: ScoredEntry) => daysLate(entry, config),
): LevelMarking {
  const attempts = inOrderOfArrival(entries).map((entry) =>
    applyLatePenalty(credit(entry, config, othersBest), daysOf(entry), config),
  );
  const chosen = chooseAttempt(attempts, config);
  return {
    mark: applyOverride(chosen && roundDown(chosen, config), override),
    counted: chosen?.entry,
    earned: attempts.map((attempt) => [attempt.entry, rounded(attempt, config)]),
  };
}
