import type { Judge } from "../../engine/judge.js";
import { PluginError, unlessPluginFails } from "../../engine/plugins/calls.js";
import { type Solution, solveWith } from "../../engine/solve/solve.js";
import type { Problem } from "../../text/problems.js";
import { quote } from "../../text/wording.js";
import type { Config } from "../config/config.js";
import type { OpenLevel } from "../levels/levels.js";
import type { Tally } from "./tally.js";
import { stalePar, warning } from "./warnings.js";

/** Enough for the levels that are set as homework, at a cost that a grading does not feel. */
const QUICK_SEARCH_STATES = 50_000;

/** Where the solver's answers contradict a challenge. */
export function* disproofs(config: Config | undefined, solutions: Map<string, Solution>): Generator<Problem> {
  for (const [id, { result, steps }] of solutions) {
    const par = config?.levels.get(id)?.par;
    if (result === "unsolvable") yield warning("unsolvable", "", `The level ${quote(id)} cannot be won.`);
    if (par !== undefined && steps !== undefined && par !== steps)
      yield stalePar(id, par, `its shortest win takes ${steps}`);
  }
}

/** A plug-in's mistake on some route that nobody took is for `check` to report, and no reason to stop a grading. */
function quickSolution(judge: Judge): Solution {
  const solution = unlessPluginFails(() => solveWith(judge, QUICK_SEARCH_STATES));
  return solution instanceof PluginError ? { result: "unknown" } : solution;
}

/** Tests the pars that points depend on. One that an entry beats needs no search: `status.json` says so already. */
export function quickDisproofs(levels: readonly OpenLevel[], config: Config, { entries }: Tally): Problem[] {
  const solutions = new Map<string, Solution>();
  for (const { id, judge } of config.scoring === "efficiency" ? levels : []) {
    const par = config.levels.get(id)?.par ?? 0;
    const isBeaten = entries.some(({ level, summary }) => level === id && summary.wins && (summary.steps ?? 0) < par);
    if (judge?.loaded.level && !isBeaten && !config.levels.get(id)?.practice) solutions.set(id, quickSolution(judge));
  }
  return [...disproofs(config, solutions)];
}
