// Turns the groups' counts into the rows of the summary.
import { type Estimate, meanDifferenceOf, passAt, winRateOf } from "./estimates.js";
import { type GroupCounts, MILLION, type TaskSums } from "./group-counts.js";
import { groupFieldsOf, groupKeyOf, groupValuesOf, type SummaryOptions } from "./grouping.js";

/** An estimate and the ends of its interval, under the names of their columns. */
type Columns<Name extends string, Value = number> = Record<Name | `${Name}Low` | `${Name}High`, Value>;

/** A group less its baseline, over the tasks that both have. A difference is null if there are none, or it is unknown. */
export interface Comparison extends Columns<"winRateDifference" | "rewardDifference", number | null> {
  baseline: string;
  sharedTasks: number;
  /** The tasks that only one of the two has. */
  unsharedTasks: number;
}

export interface SummaryRow extends Columns<"winRate">, Partial<Comparison> {
  group: string;
  /** The value of each field, if several divide the groups. */
  fields?: Record<string, string>;
  pairs: number;
  won: number;
  invalid: number;
  /**
   * The gap and the progress are given only with analysis. The gap is null if no win has a proved par, and the
   * progress is null if any pair's is unknown.
   */
  meanGap?: number | null;
  meanProgress?: number | null;
  meanReward: number;
  tasks?: number;
  fewestSamples?: number;
  /** Null if a task has fewer than K samples, since leaving such tasks out could bias it. */
  [passAtK: `pass@${number}`]: number | null;
}

/** Adding 0 turns -0 into 0. */
const rounded = (value: number): number => (Math.sign(value) * Math.round(Math.abs(value) * 10_000)) / 10_000 + 0;

const columnsOf = <Name extends string>(name: Name, estimate?: Estimate) =>
  ({
    [name]: estimate ? rounded(estimate.value) : null,
    [`${name}Low`]: estimate ? rounded(estimate.low) : null,
    [`${name}High`]: estimate ? rounded(estimate.high) : null,
  }) as Columns<Name, number | null>;

function totalsOf({ sums, levels }: GroupCounts, analyse?: boolean) {
  const { pairs, won, invalid, gaps, gapSum, progressSum, unknownProgress, rewardSum } = sums;
  return {
    pairs,
    won,
    invalid,
    ...(columnsOf("winRate", winRateOf(levels.clusters())) as Columns<"winRate">),
    ...(analyse && {
      meanGap: gaps > 0 ? rounded(gapSum / MILLION / gaps) : null,
      meanProgress: unknownProgress > 0 ? null : rounded(progressSum / MILLION / pairs),
    }),
    meanReward: rounded(rewardSum / MILLION / pairs),
  };
}

function passRatesOf(counts: GroupCounts, ks: readonly number[]) {
  const tasks = [...counts.tasks.values()];
  const fewestSamples = tasks.reduce((fewest, { pairs }) => Math.min(fewest, pairs), Number.POSITIVE_INFINITY);
  const rateAt = (k: number) => rounded(tasks.reduce((sum, task) => sum + passAt(k, task), 0) / tasks.length);
  const rates = Object.fromEntries(ks.map((k) => [`pass@${k}`, k > fewestSamples ? null : rateAt(k)]));
  return { tasks: tasks.length, fewestSamples, ...rates };
}

function compared(group: GroupCounts, baseline: GroupCounts | undefined): Omit<Comparison, "baseline"> {
  const shared: [own: TaskSums, other: TaskSums][] = [];
  for (const [id, own] of group.tasks) {
    const other = baseline?.tasks.get(id);
    if (other) shared.push([own, other]);
  }
  const differenceOf = (mean: (task: TaskSums) => number) =>
    shared.length > 0 ? meanDifferenceOf(shared.map(([own, other]) => mean(own) - mean(other))) : undefined;
  const winRate = differenceOf(({ won, pairs }) => won / pairs);
  const reward = differenceOf(({ rewardSum, pairs }) => rewardSum / MILLION / pairs);
  return {
    sharedTasks: shared.length,
    unsharedTasks: group.tasks.size + (baseline?.tasks.size ?? 0) - 2 * shared.length,
    ...columnsOf("winRateDifference", winRate),
    ...columnsOf("rewardDifference", reward),
  };
}

/**
 * With `compare`, the baseline is that field's first value. Each group with another value is compared with the group that
 * has the baseline and agrees with it in every other field.
 */
export function rowsOf(groups: ReadonlyMap<string, GroupCounts>, options: SummaryOptions): SummaryRow[] {
  const { analyse, passAt: ks = [], compare } = options;
  const names = groupFieldsOf(options);
  const comparedAt = compare === undefined ? undefined : names.indexOf(compare);
  let baseline: string | undefined;

  function comparisonOf(counts: GroupCounts, values: string[]): Comparison | undefined {
    if (comparedAt === undefined || !values[comparedAt]) return undefined;
    baseline ??= values[comparedAt];
    if (values[comparedAt] === baseline) return undefined;
    return { baseline, ...compared(counts, groups.get(groupKeyOf(values.with(comparedAt, baseline)))) };
  }

  return Array.from(groups, ([key, counts]) => {
    const values = groupValuesOf(key, names);
    return {
      group: values.join(" / "),
      ...(names.length > 1 && { fields: Object.fromEntries(names.map((name, at) => [name, values[at] ?? ""])) }),
      ...totalsOf(counts, analyse),
      ...(ks.length > 0 && passRatesOf(counts, ks)),
      ...comparisonOf(counts, values),
    };
  });
}
