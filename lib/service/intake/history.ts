import type { Entry } from "../../challenge/entries/inventory.js";
import type { Feedback } from "../../challenge/exports/audience.js";
import type { Judged } from "../../challenge/marking/summary.js";
import { WORK_BUDGET } from "../../engine/play.js";
import { PluginError, unlessPluginFails } from "../../engine/plugins/calls.js";
import type { Report } from "../../engine/report/report.js";
import { MIB } from "../../text/limits.js";
import { ReportFiles } from "../store/report-files.js";
import { type Attempt, readAttempt } from "./attempts.js";
import { type OnRecord, readOnRecord } from "./on-record.js";
import type { RequestContext } from "./request-context.js";

export interface PastEntry {
  level: string;
  attempt: number;
  receivedAt?: string;
  report?: Feedback;
  /** Why a program has no report, if the caller could see one. */
  state?: "pending" | "failed";
}

/** A quarter of the limit on a response, so that one long report leaves room for others. */
const MAX_LISTED_REPORT_LENGTH = MIB;
const SHORT_TEXT_LENGTH = 500;

/** A report as the caller may see it in a list. What a program wrote is cut if the report would not fit otherwise. */
export function listedReport({ view }: RequestContext, level: string, whole: Report): Feedback | undefined {
  const report = view.report(level, whole);
  if (!report?.program || JSON.stringify(report).length <= MAX_LISTED_REPORT_LENGTH) return report;
  const runs = report.runs.map(({ draw, ...run }) => ({
    ...run,
    draw: draw && {
      ...draw,
      output: draw.output.slice(0, SHORT_TEXT_LENGTH),
      errors: draw.errors.slice(-SHORT_TEXT_LENGTH),
      moves: undefined,
      problems: draw.problems.slice(0, 1),
    },
  }));
  return { ...report, runs };
}

export const entryOf = ({ entrant, level, file }: Attempt): Entry => ({
  path: file.path,
  level,
  file,
  sender: { entrant, name: entrant },
});

/**
 * Returns a function that reads a past attempt's report, if the caller may see it. An attempt without a current report
 * is scored on the spot, so the result does not depend on the pipeline's pace. A program is never run here.
 */
export function reportReader(context: RequestContext, entrant: string, withProgress = false) {
  const { challenge, view } = context;
  let budget = WORK_BUDGET;
  return async (past: Attempt): Promise<Partial<Judged>> => {
    const isHidden = view.feedbackOn(past.level) === "none";
    const files = new ReportFiles(challenge, challenge.name, past.file.path);
    const stored = isHidden ? undefined : await files.read(await challenge.inputHashOf(entryOf(past)));
    if (stored?.receivedAt) return stored;
    const envelope = await readAttempt(challenge, past);
    const receivedAt = envelope?.receivedAt;
    if (!envelope || isHidden) return { receivedAt };
    const open = await challenge.level(past.level);
    if (open.program) return { receivedAt };
    const judged = unlessPluginFails(() => {
      const own = open.of(entrant);
      const reading = own?.judge.read(envelope.moves);
      const played = reading?.play({ budget: Math.max(budget, 0) });
      budget -= played?.work ?? 0;
      if (!played || played.work === Infinity) return undefined;
      const { report } = played;
      const progress = withProgress && report.status === "scored" ? reading?.progress(report.runs) : undefined;
      return { report, par: own?.par, progress };
    });
    return judged instanceof PluginError ? { receivedAt } : { ...judged, receivedAt };
  };
}

export function pastEntryReader(context: RequestContext, entrant: string): (attempt: Attempt) => Promise<PastEntry> {
  const readReport = reportReader(context, entrant);
  let record: Promise<OnRecord> | undefined;
  const stateOf = async ({ level, file }: Attempt): Promise<PastEntry["state"]> => {
    if (!context.config.programs.has(level) || context.view.feedbackOn(level) === "none") return undefined;
    record ??= readOnRecord(context, entrant);
    return (await record).failed.some(({ path }) => path === file.path) ? "failed" : "pending";
  };
  return async (past) => {
    const { level, attempt } = past;
    const { receivedAt, report } = await readReport(past);
    const result = report ? { report: listedReport(context, level, report) } : { state: await stateOf(past) };
    return { level, attempt, receivedAt, ...result };
  };
}
