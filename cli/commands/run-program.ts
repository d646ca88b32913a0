import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Judge } from "../../lib/engine/judge.js";
import type { Report } from "../../lib/engine/report/report.js";
import { reportJson, reportText } from "../../lib/engine/report/text.js";
import type { Run } from "../../lib/engine/run.js";
import type { Limits, Program } from "../../lib/programs/program.js";
import { readProgram, readProgramFolder, type SentProgram } from "../../lib/programs/read.js";
import { requestFor } from "../../lib/programs/runner.js";
import { programReport, scoreExecution } from "../../lib/programs/score.js";
import { LocalRunner } from "../../lib/sandbox/local-runner.js";
import { DEFAULT_FUEL, DEFAULT_MEMORY, MAX_PROGRAM_BYTES, MAX_UNPACKED_PROGRAM_BYTES } from "../../lib/text/limits.js";
import { grouped, printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus } from "../failure.js";
import { readArgument } from "../files/file-arguments.js";
import { openJudge } from "../files/judge-argument.js";
import { listFolder } from "../files/local-files.js";
import { runtimesFolder } from "../files/package-files.js";
import { checkReplayLocation, writeReplay } from "../files/replay-file.js";
import { complain, isOneScreen, say, showProblems } from "../terminal/output.js";
import { type RunOptions, transcriptOf } from "./run.js";

interface RunProgramOptions extends RunOptions, Partial<Limits> {
  program: string;
  interactive?: boolean;
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

async function readProgramAt(location: string): Promise<SentProgram> {
  if (location === "-" || !statSync(location).isDirectory())
    return readProgram(basename(location), await readArgument(location, MAX_PROGRAM_BYTES));
  const files = listFolder(location).filter(({ error }) => !error);
  return readProgramFolder(
    files.map((file) => ({ ...file, read: () => readArgument(file.location, MAX_UNPACKED_PROGRAM_BYTES) })),
  );
}

/** Runs a program as a shown draw of a challenge would. */
async function runOn(judge: Judge, program: Program, limits: Limits, options: RunProgramOptions): Promise<Run> {
  const runner = new LocalRunner({ runtimes: runtimesFolder(), games: judge.games });
  const execution = await runner.run(requestFor(program, judge, limits, options.interactive));
  const run = scoreExecution({ judge, shown: true }, execution);
  const moves = run.draw?.moves;
  if (moves === undefined || !(options.transcript || options.analyse)) return run;
  const { transcript, analysis } = judge.score(encode(moves), options).runs[0] ?? {};
  return { ...run, transcript, analysis };
}

function showErrors(errors: string): void {
  if (errors)
    for (const line of errors.replace(/\n$/, "").split("\n")) complain(line.split("\t").map(printable).join("\t"));
}

function showText(report: Report, judge: Judge, { fuel }: Limits, options: RunProgramOptions): void {
  const [run] = report.runs;
  if (options.transcript && run?.transcript) process.stdout.write(transcriptOf(report));
  process.stdout.write(reportText(isOneScreen() ? { ...report, problems: [] } : report, judge.games));
  if (run?.program) say(`Fuel: ${grouped(run.program.fuel)} of ${grouped(fuel)}`);
}

export async function runProgram(settingsPath: string, options: RunProgramOptions): Promise<ExitStatus> {
  const { program: path, replay, fuel = DEFAULT_FUEL, memory = DEFAULT_MEMORY } = options;
  const limits = { fuel, memory };
  if (replay) checkReplayLocation(replay, [settingsPath, path]);
  const judge = await openJudge(settingsPath, options);
  const sent = await readProgramAt(path);
  const run = sent.program && judge.loaded.level && (await runOn(judge, sent.program, limits, options));
  const report = programReport(sent, judge, run ? [run] : []);
  const { errors = "", problems = [], moves } = run?.draw ?? {};

  if (options.json) process.stdout.write(reportJson(report));
  else {
    showErrors(errors);
    showText(report, judge, limits, options);
  }
  if (!(options.json && isOneScreen())) {
    showProblems(report.problems, (file) => (file === "moves" ? path : settingsPath));
    showProblems(problems, () => "the program's output");
  }
  if (replay) writeReplay(replay, judge, moves === undefined ? [] : [{ path, bytes: encode(moves) }], options.analyse);
  if (options.requireWin && judge.loaded.level && !run?.won) return EXIT.notWon;
  return run ? EXIT.done : EXIT.invalid;
}
