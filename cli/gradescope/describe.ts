import type { Challenge } from "../../lib/challenge/challenge.js";
import type { View } from "../../lib/challenge/exports/audience.js";
import type { Graded } from "../../lib/challenge/grade.js";
import { PluginError, unlessPluginFails } from "../../lib/engine/plugins/calls.js";
import { explained } from "../../lib/engine/report/explained.js";
import { reportText } from "../../lib/engine/report/text.js";
import type { Run } from "../../lib/engine/run.js";
import { shortened } from "../../lib/text/wording.js";
import { ProgramChallenge } from "../agent/program-challenge.js";

const SHOWN_ERROR_LINES = 20;

const linesOf = (text: string): string[] =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => shortened(line, 500));

/** A traceback comes last, after whatever else the program printed. */
const withShortErrors = (run: Run): Run =>
  run.draw
    ? { ...run, draw: { ...run.draw, errors: linesOf(run.draw.errors).slice(-SHOWN_ERROR_LINES).join("\n") } }
    : run;

/** An entry's report, with its analysis where the level is no secret. */
async function reportLines(challenge: Challenge, { entry, judge, report }: Graded, view: View): Promise<string[]> {
  const isAnalysed = view.feedbackOn(entry.level) === "replay" && !(await challenge.level(entry.level)).program;
  const content = isAnalysed && (await challenge.read(entry));
  const reading = content ? judge.read(content) : undefined;
  const analysed = reading ? unlessPluginFails(() => reading.play({ analyse: true }).report) : report;
  const shown = view.report(entry.level, analysed instanceof PluginError ? report : analysed);
  if (!shown) return [];
  const runs = shown.runs.map((run, index) => explained(withShortErrors(run), index, judge.loaded.game, reading));
  return linesOf(reportText({ ...shown, runs }, challenge.games));
}

/** What a student is told of the entry that counts. */
export async function describeEntry(challenge: Challenge, graded: Graded, name: string, view: View): Promise<string[]> {
  const { level, path } = graded.entry;
  const answer = challenge instanceof ProgramChallenge ? challenge.answers.get(path) : undefined;
  if (!answer) return [`${name}:`, ...(await reportLines(challenge, graded, view))];
  if (graded.report.program) return reportLines(challenge, graded, view);
  const { failure, stderr = "", log } = answer;
  if (log !== undefined) return linesOf(`${failure}\n${log}`);
  // The program has seen the level, so whatever quotes the program could give it away.
  if (view.feedbackOn(level) !== "replay")
    return [failure ?? `The outcome is ${graded.summary.outcome ?? graded.summary.status}.`];
  const said =
    stderr.length > 0 ? ["Its standard error ends:", ...linesOf(String(stderr)).slice(-SHOWN_ERROR_LINES)] : [];
  return [...(failure ? [failure] : await reportLines(challenge, graded, view)), ...said];
}
