import { measureOf, type Objective, shareOf } from "../objective.js";
import type { Run } from "../run.js";
import type { Report } from "./report.js";

/** The least that a win earns, and more than any loss does. */
const HALF = 0.5;

function rewardOfRun(run: Run, objective: Objective | undefined): number {
  const { won, analysis } = run;
  if (!analysis) return Number(won);
  const { par, progress } = analysis;
  if (!won) return HALF * (progress ?? 0);
  return par === null ? HALF : Math.max(HALF, shareOf(measureOf(run), par, objective));
}

/**
 * A report as one number from 0 to 1: the mean over its runs, or 0 if it has none. A run whose par or progress is not
 * known gets the least that it can have earned, so that a win still beats every loss.
 */
export function rewardOf({ runs, objective }: Report): number {
  let sum = 0;
  for (const run of runs) sum += rewardOfRun(run, objective);
  return sum / Math.max(runs.length, 1);
}
