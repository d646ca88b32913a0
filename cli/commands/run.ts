import { PluginError, unlessPluginFails } from "../../lib/engine/plugins/calls.js";
import type { Report } from "../../lib/engine/report/report.js";
import { reportJson, reportText } from "../../lib/engine/report/text.js";
import type { Turn } from "../../lib/engine/run.js";
import type { NamedBytes } from "../../lib/formats/folder-document.js";
import type { Content } from "../../lib/text/content.js";
import { MAX_MOVES_BYTES } from "../../lib/text/limits.js";
import { printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, explain } from "../failure.js";
import { readArgument } from "../files/file-arguments.js";
import { type GameOptions, openJudge } from "../files/judge-argument.js";
import { eventText } from "../shell/events.js";
import { complain, isOneScreen, paint, say, showProblems } from "../terminal/output.js";

export interface RunOptions extends GameOptions {
  json?: boolean;
  transcript?: boolean;
  analyse?: boolean;
  requireWin?: boolean;
  replay?: string;
}

export function transcriptOf({ runs }: Report): string {
  const turnLines = ({ command, events }: Turn) => [
    ...(command === null ? [] : [`> ${printable(command)}`]),
    ...events.map(eventText),
  ];
  return runs.map(({ transcript = [] }) => `${transcript.flatMap(turnLines).join("\n")}\n\n`).join("");
}

/** Reads a moves file. An entry that the API stored is unwrapped, as the service does. */
async function readMoves(location: string): Promise<Content> {
  const content = await readArgument(location, MAX_MOVES_BYTES);
  if (!/\.entry$/i.test(location)) return content;
  return (await import("../../lib/challenge/entries/envelope.js")).unwrapEnvelope(content).moves;
}

export async function run(settingsPath: string, movesPaths: string[], options: RunOptions): Promise<ExitStatus> {
  const { json, replay, transcript } = options;
  if (replay) (await import("../files/replay-file.js")).checkReplayLocation(replay, [settingsPath, ...movesPaths]);
  const judge = await openJudge(settingsPath, options);
  const replayed: NamedBytes[] = [];
  let status: ExitStatus = EXIT.done;
  let areSettingsSaid = false;
  let isEachWon = true;
  for (const [index, movesPath] of movesPaths.entries()) {
    const moves = await readMoves(movesPath).catch((error) => complain(`movejudge: ${explain(error)}`));
    if (!moves) {
      status = EXIT.failed;
      continue;
    }
    const report = unlessPluginFails(() => judge.score(moves, { ...options, unhashed: !json }));
    if (report instanceof PluginError) {
      complain(printable(`movejudge: ${movesPath} was not scored. ${report.on(settingsPath)}`));
      status = EXIT.failed;
      continue;
    }
    if (replay && moves instanceof Uint8Array) replayed.push({ path: movesPath, bytes: moves });
    if (movesPaths.length > 1 && !json) say(`${index > 0 ? "\n" : ""}${paint(`${printable(movesPath)}:`, "bold")}`);
    if (transcript && !json) process.stdout.write(transcriptOf(report));
    // Where both streams go to one place, each problem is shown once: in the JSON, or else on standard error.
    const wouldRepeat = report.problems.length > 0 && isOneScreen();
    process.stdout.write(
      json ? reportJson(report) : reportText(wouldRepeat ? { ...report, problems: [] } : report, judge.games),
    );
    const unsaid = report.problems.filter(({ file }) => !areSettingsSaid || file === "moves");
    if (!(json && wouldRepeat)) showProblems(unsaid, (file) => (file === "moves" ? movesPath : settingsPath));
    areSettingsSaid = true;
    if (report.status !== "scored" && status === EXIT.done) status = EXIT.invalid;
    isEachWon &&= report.runs.some(({ won }) => won);
  }
  if (replay) (await import("../files/replay-file.js")).writeReplay(replay, judge, replayed, options.analyse);
  // Broken settings or an unreadable file keep their own exit status, and do not count as a loss.
  return options.requireWin && !isEachWon && judge.loaded.level && status !== EXIT.failed ? EXIT.notWon : status;
}
