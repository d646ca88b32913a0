import pMap from "p-map";
import type { Judge } from "../engine/judge.js";
import { PluginError } from "../engine/plugins/calls.js";
import type { Execution, Program } from "../programs/program.js";
import { type ProgramRunner, requestFor } from "../programs/runner.js";
import { type Draw, programReport, scoreExecution } from "../programs/score.js";
import type { Challenge } from "./challenge.js";
import type { ProgramRules } from "./config/readers.js";
import type { Entry } from "./entries/inventory.js";
import { programOf } from "./entries/sent-together.js";
import type { Scored } from "./grade.js";

/** How many of one program's draws wait at the runner together. */
const DRAWS_AT_ONCE = 4;

function runsOf(program: Program, draws: Draw[], rules: ProgramRules, withProgress: boolean, runner: ProgramRunner) {
  // The shown and the counted draw of a fixed level are the same, so the program runs once.
  const executions = new Map<Judge, Promise<Execution>>();
  const runOn = async (draw: Draw) => {
    const { judge } = draw;
    const execution = executions.get(judge) ?? runner.run(requestFor(program, judge, rules, rules.interactive));
    executions.set(judge, execution);
    return scoreExecution(draw, await execution, withProgress);
  };
  return pMap(draws, runOn, { concurrency: DRAWS_AT_ONCE });
}

/**
 * Scores an entry on all the draws of a level that takes programs, or gives the reason why the game's plug-in failed on it.
 * It rejects when the runner does. Neither failure may become a grade.
 */
export async function scoreProgramEntry(
  challenge: Challenge,
  entry: Entry,
  runner: ProgramRunner,
): Promise<Scored | { reason: string }> {
  const { receivedAt, name, ...sent } = await programOf(challenge, entry);
  const level = await challenge.levelOf(entry);
  const withProgress = await challenge.needsProgress();
  if (!level.program || !level.judge) throw new RangeError(`The level ${level.id} takes no programs.`);
  try {
    const runs = sent.program ? await runsOf(sent.program, level.draws(), level.program, withProgress, runner) : [];
    const judge = level.of("")?.judge ?? level.judge;
    return { report: programReport(sent, judge, runs), judge, receivedAt, name };
  } catch (error) {
    if (error instanceof PluginError) return { reason: error.on(level.id) };
    throw error;
  }
}
