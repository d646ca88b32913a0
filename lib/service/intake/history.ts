import type { Feedback } from "../../challenge/exports/audience.js";
import { WORK_BUDGET } from "../../engine/play.js";
import { PluginError, unlessPluginFails } from "../../engine/plugins/calls.js";
import { ReportFiles } from "../store/report-files.js";
import { type Attempt, readAttempt } from "./attempts.js";
import type { Visit } from "./visit.js";

export interface PastEntry {
  level: string;
  attempt: number;
  receivedAt?: string;
  report?: Feedback;
}

/** Tells of past attempts. One that has no current report yet is scored here, so nothing depends on the pipeline's pace. */
export function historian(visit: Visit, entrant: string): (attempt: Attempt) => Promise<PastEntry> {
  const { challenge, view } = visit;
  let budget = WORK_BUDGET;
  return async (past) => {
    const { level, attempt, file } = past;
    const files = new ReportFiles(challenge, challenge.name, file.path);
    const stored =
      view.feedbackOn(level) === "none"
        ? undefined
        : await files.read(
            await challenge.stampOf({ path: file.path, level, file, sender: { entrant, name: entrant } }),
          );
    if (stored?.receivedAt)
      return { level, attempt, receivedAt: stored.receivedAt, report: view.report(level, stored.report) };
    const envelope = await readAttempt(challenge, past);
    const entry = { level, attempt, receivedAt: envelope?.receivedAt };
    if (!envelope || view.feedbackOn(level) === "none") return entry;
    const open = await challenge.level(level);
    const played = unlessPluginFails(() =>
      open
        .of(entrant)
        ?.judge.read(envelope.moves)
        .play({ budget: Math.max(budget, 0) }),
    );
    if (played instanceof PluginError) return entry;
    budget -= played?.work ?? 0;
    return played && played.work < Infinity ? { ...entry, report: view.report(level, played.report) } : entry;
  };
}
