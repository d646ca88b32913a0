// What a feedback page shows of the attempt that counts: its runs, their analysis and their replay.

import type { Challenge } from "../challenge/challenge.js";
import type { Config } from "../challenge/config/config.js";
import { unwrap } from "../challenge/entries/envelope.js";
import type { Entry } from "../challenge/entries/inventory.js";
import { type Feedback, isAnswerPublic, type View } from "../challenge/exports/audience.js";
import { scoreEntry } from "../challenge/grade.js";
import type { OpenLevel } from "../challenge/levels/levels.js";
import type { Judge, ParsedMoves } from "../engine/judge.js";
import { packMoves } from "../engine/moves/packed.js";
import { bestRunIndex } from "../engine/objective.js";
import { PluginError, unlessPluginFails } from "../engine/plugins/calls.js";
import { explained } from "../engine/report/explained.js";
import type { Report } from "../engine/report/report.js";
import type { Run } from "../engine/run.js";
import { MIB } from "../text/limits.js";
import type { Problem } from "../text/problems.js";
import { keptMovesOf, shownLevelOf } from "./draws.js";
import { base64Of } from "./html.js";
import type { DrawRun, LevelFeedback } from "./replay-data.js";
import { reviewsOf } from "./reviews.js";

const MAX_RUNS = 10;
const MAX_REPLAYED_STEPS = MIB;

/** The best win, or else the run that came furthest, and then the first few others. */
function runsToShow(
  { runs, objective }: Feedback,
  judge: Judge,
  reading?: ParsedMoves,
): (DrawRun & { index: number })[] {
  const best = bestRunIndex(runs, objective, (index) => runs[index]?.analysis?.progress);
  const shown = runs.length > 0 ? new Set([best, ...runs.slice(0, MAX_RUNS).keys()]) : [];
  return Array.from(shown, (index) => {
    const { won, outcome, message, steps, score, analysis, mistake } = explained(
      runs[index] as Run,
      index,
      judge.loaded.game,
      reading,
    );
    return { index, won, outcome, message, steps, score, analysis, mistake };
  });
}

/** What playing an entry again needs. `config` says whether answers may be shown. */
export interface Replaying {
  challenge: Challenge;
  config: Config;
  view: View;
  /** Reads the report that grading wrote. Programs need it, since they are not run again. */
  reportOf(entry: Entry): Report;
}

/** A native program has seen its level, and whatever quotes its output could give a hidden one away. */
const mayQuote = (entry: Entry, view: View): boolean =>
  !entry.isFromProgram || view.feedbackOn(entry.level) === "replay";

export const problemsToShow = ({ problems }: Feedback, entry: Entry, view: View): Problem[] =>
  problems.filter(({ code }) => mayQuote(entry, view) || code === "agent-failed");

function replayOf(judge: Judge, reading: ParsedMoves, runs: Run[], reviewed: number[]): LevelFeedback["replay"] {
  if (judge.loaded.level?.view) {
    const frames = unlessPluginFails(() => reading.record().frames);
    return frames && !(frames instanceof PluginError) ? { frames } : undefined;
  }
  const settings = judge.playerFile;
  if (!reading.moves || !(settings instanceof Uint8Array)) return undefined;
  return {
    settings: base64Of(settings),
    packed: packMoves(reading.moves, runs),
    reviews: reviewsOf(reading, runs, reviewed),
  };
}

const mayReview = ({ config }: Replaying, level: string): boolean => isAnswerPublic(config, level, Date.now());

/** A program's draws, with an analysis and a replay of the shown ones. */
function feedbackOnProgram(grading: Replaying, level: OpenLevel, entry: Entry): Partial<LevelFeedback> {
  const report = grading.view.report(level.id, grading.reportOf(entry));
  if (!report) return {};
  const { status, objective, problems } = report;
  const runs = report.runs.map((run, index) => ({ ...run, index }));
  const draws = (runs.length > 0 ? level.draws("shown") : []).map(({ judge }, index) => {
    const run = runs[index] as Run;
    const reading = keptMovesOf(judge, run);
    const analysed = unlessPluginFails(() => reading?.play({ analyse: true }).report.runs[0]?.analysis);
    if (!(analysed instanceof PluginError)) run.analysis = analysed;
    const { message, mistake } = explained(run, 0, judge.loaded.game, reading);
    // The kept moves may have been written anew, so their lines need not be those of the output.
    Object.assign(run, { message, mistake: mistake && { command: mistake.command } });
    const isReviewed = reading && !level.hasView && mayReview(grading, level.id);
    return { ...shownLevelOf(judge, reading), reviews: isReviewed ? reviewsOf(reading, [run], [0]) : undefined };
  });
  return {
    report: { status, objective, problems, runCount: runs.length, runs },
    replay: draws.length > 0 ? { draws } : undefined,
  };
}

/** Plays an entry again, since its stored report has no analysis and no replay. */
export async function feedbackOnEntry(grading: Replaying, entry: Entry): Promise<Partial<LevelFeedback>> {
  const { challenge, view } = grading;
  const level = await challenge.level(entry.level);
  if (level.program) return feedbackOnProgram(grading, level, entry);
  const content = await challenge.read(entry);
  // A group's entry is scored again, since only that tells whose level it answers.
  const own = entry.sender.group
    ? scoreEntry(entry, content, level, await challenge.needsProgress())
    : level.of(entry.sender.entrant);
  const judge = own && "judge" in own ? own.judge : undefined;
  if (!judge || !content) return {};
  const reading = judge.read(unwrap(entry.path, content).moves);
  // If the plug-in fails during the analysis, the entrant still gets the plain report.
  const analysed = unlessPluginFails(() => reading.play({ analyse: true }));
  const report = view.report(level.id, (analysed instanceof PluginError ? reading.play() : analysed).report);
  if (!report) return {};
  const { status, objective, runs } = report;
  const problems = problemsToShow(report, entry, view);
  const isReplayed =
    view.feedbackOn(level.id) === "replay" &&
    runs.length > 0 &&
    runs.reduce((steps, run) => steps + run.steps + 1, 0) <= MAX_REPLAYED_STEPS;
  const shown = runsToShow(report, judge, mayQuote(entry, view) ? reading : undefined);
  const reviewed = mayReview(grading, level.id) ? shown.map(({ index }) => index) : [];
  return {
    report: { status, objective, problems, runCount: runs.length, runs: shown },
    replay: isReplayed ? replayOf(judge, reading, runs, reviewed) : undefined,
  };
}
