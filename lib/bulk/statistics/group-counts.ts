import type { Report } from "../../engine/report/report.js";
import { rewardOf } from "../../engine/report/reward.js";
import { LevelCounts, type LevelCountsData } from "./level-counts.js";

/** Fractions are summed in whole millionths, so that no sum depends on how the lines were divided among workers. */
export const MILLION = 1_000_000;

export interface TaskSums {
  pairs: number;
  won: number;
  rewardSum: number;
}

const noSums = () => ({
  pairs: 0,
  won: 0,
  rewardSum: 0,
  invalid: 0,
  gaps: 0,
  gapSum: 0,
  progressSum: 0,
  unknownProgress: 0,
});

export interface GroupData {
  sums: ReturnType<typeof noSums>;
  levels: LevelCountsData;
  tasks: [id: string, sums: TaskSums][];
}

export function addTo<Name extends string>(total: Record<Name, number>, more: Record<NoInfer<Name>, number>): void {
  for (const name in total) total[name] += more[name] ?? 0;
}

/** What is counted of one group's pairs. */
export class GroupCounts {
  readonly sums = noSums();
  readonly levels = new LevelCounts();
  readonly tasks = new Map<string, TaskSums>();

  /** A pair wins only if all its runs do, so that a list of guesses does not. Its other figures are means over its runs. */
  count(report: Report, task?: string): void {
    const { sums } = this;
    const { status, runs, inputs } = report;
    const won = Number(runs.length > 0 && runs.every((run) => run.won));
    const rewardSum = Math.round(rewardOf(report) * MILLION);
    sums.pairs++;
    sums.won += won;
    sums.rewardSum += rewardSum;
    if (status !== "scored") sums.invalid++;
    if (won && runs.every(({ analysis }) => typeof analysis?.gap === "number")) {
      sums.gaps++;
      for (const { analysis } of runs) sums.gapSum += Math.round(((analysis?.gap ?? 0) * MILLION) / runs.length);
    }
    for (const { analysis } of runs) {
      if (analysis?.progress === null) sums.unknownProgress++;
      else if (analysis) sums.progressSum += Math.round((analysis.progress * MILLION) / runs.length);
    }
    this.levels.count(inputs.settings, won);
    if (task !== undefined) this.#addToTask(task, { pairs: 1, won, rewardSum });
  }

  add({ sums, levels, tasks }: GroupData): void {
    addTo(this.sums, sums);
    this.levels.add(levels);
    for (const [id, more] of tasks) this.#addToTask(id, more);
  }

  get data(): GroupData {
    return { sums: this.sums, levels: this.levels.data, tasks: [...this.tasks] };
  }

  #addToTask(id: string, more: TaskSums): void {
    const sums = this.tasks.get(id);
    if (sums) addTo(sums, more);
    else this.tasks.set(id, { ...more });
  }
}
