import type { JoinedFiles } from "../../lib/bulk/joined-files.js";
import { groupFieldsOf, type SummaryOptions } from "../../lib/bulk/statistics/grouping.js";
import type { SummaryRow } from "../../lib/bulk/statistics/rows.js";
import type { Faults, PairsSummary } from "../../lib/bulk/summary.js";
import { counted, grouped, printable, quote } from "../../lib/text/wording.js";
import { complain, warn } from "../terminal/output.js";

const MAX_GROUPS_SHOWN = 40;
const MAX_VALUE_LENGTH = 40;

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const orUnknown = (value: number | null | undefined, text: (value: number) => string): string =>
  typeof value === "number" ? text(value) : "unknown";

function rowText(row: SummaryRow, { passAt = [] }: SummaryOptions): string {
  const { pairs, won, invalid, winRate, winRateLow, winRateHigh, meanGap, meanProgress, meanReward } = row;
  const rate = `${percent(winRate)}, 95% interval ${percent(winRateLow)} to ${percent(winRateHigh)}`;
  const figures = [counted(pairs, "pair"), `${grouped(won)} won (${rate})`, `${grouped(invalid)} invalid`];
  if (typeof meanGap === "number") figures.push(`mean gap ${meanGap.toFixed(2)}`);
  if (meanProgress !== undefined) figures.push(`mean progress ${orUnknown(meanProgress, percent)}`);
  if (meanReward !== winRate) figures.push(`mean reward ${meanReward.toFixed(3)}`);
  for (const k of passAt) figures.push(`pass@${k} ${orUnknown(row[`pass@${k}`], percent)}`);
  return figures.join(", ");
}

const signed = (value: number, digits: number): string => `${value > 0 ? "+" : ""}${value.toFixed(digits)}`;

function differenceText(row: SummaryRow, name: "winRate" | "reward", text: (value: number) => string, unit = "") {
  const end = (side: "Low" | "High") => orUnknown(row[`${name}Difference${side}`], text);
  const withInterval = (value: number) => `${text(value)}${unit} (95% interval ${end("Low")} to ${end("High")})`;
  return orUnknown(row[`${name}Difference`], withInterval);
}

function comparisonText(row: SummaryRow): string {
  const { baseline = "", sharedTasks = 0, unsharedTasks = 0 } = row;
  const opening = `${labelOf(row)} against ${valueText(baseline)}`;
  if (sharedTasks === 0) return `${opening}: no task is in both. Pairs are matched by their level and "id".`;
  const figures = [`win rate ${differenceText(row, "winRate", (value) => signed(value * 100, 1), " points")}`];
  if (row.rewardDifference !== row.winRateDifference)
    figures.push(`reward ${differenceText(row, "reward", (value) => signed(value, 3))}`);
  if (unsharedTasks > 0) figures.push(`leaving out ${counted(unsharedTasks, "task")} that only one has`);
  return `${opening}, on ${counted(sharedTasks, "task")}: ${figures.join(", ")}`;
}

/** A long value keeps its end, where the names of files and models differ. */
const valueText = (value: string): string =>
  printable(value.length > MAX_VALUE_LENGTH ? `…${value.slice(1 - MAX_VALUE_LENGTH)}` : value) || "(none)";

const labelOf = ({ group, fields }: SummaryRow): string =>
  (fields ? Object.values(fields) : [group]).map(valueText).join(" / ");

/** Why a figure that was asked for is missing. */
function warningsOf(groups: SummaryRow[], options: SummaryOptions): string[] {
  const absent = groupFieldsOf(options).filter((name) =>
    groups.every(({ group, fields }) => !(fields?.[name] ?? group)),
  );
  const warnings = absent.map((name) => `No line has the field ${quote(name)}.`);
  const { passAt = [], compare } = options;
  if (compare !== undefined && !absent.includes(compare) && groups.every(({ baseline }) => baseline === undefined))
    warnings.push(`There is nothing to compare, as ${quote(compare)} has only one value.`);
  const fewest = groups.reduce((least, row) => Math.min(least, row.fewestSamples ?? least), Number.POSITIVE_INFINITY);
  for (const k of passAt.filter((each) => each > fewest))
    warnings.push(
      `pass@${k} is unknown for a group in which a task has fewer than ${k} samples, and one has only ${fewest}. ` +
        'Give every task that many scored lines, with the same level and "id", or lower --pass-at.',
    );
  return warnings;
}

const NOT_COUNTED = 'Each has an "error" in the output, and is not counted above.';
const WARNINGS: Record<keyof Faults, string> = {
  unreadable: `could not be read. ${NOT_COUNTED}`,
  failedRequests: `told of a failed request. ${NOT_COUNTED}`,
  unknownIds: `had an id that no task has. ${NOT_COUNTED}`,
  pluginFailures: `made a plug-in fail. ${NOT_COUNTED}`,
  invalidSettings: "had invalid settings. Each report says why.",
  severalAnswers: 'held more than one answer. Each has the warning "several-answers".',
};

export function saySummary(
  { groups, unanswered = [], faults, firstError }: PairsSummary,
  options: SummaryOptions,
  files: JoinedFiles,
): void {
  const shown = groups.slice(0, MAX_GROUPS_SHOWN);
  const width = Math.max(...shown.map((row) => labelOf(row).length));
  for (const row of shown) complain(`${`${labelOf(row)}:`.padEnd(width + 1)} ${rowText(row, options)}`);
  if (groups.length === 0) complain("No pairs were scored.");
  if (groups.length > shown.length)
    complain(`And ${counted(groups.length - shown.length, "more group")}, which --summary lists.`);
  const comparisons = groups.filter(({ baseline }) => baseline !== undefined);
  for (const row of comparisons.slice(0, MAX_GROUPS_SHOWN)) complain(comparisonText(row));
  if (groups.length > 0) for (const warning of warningsOf(groups, options)) warn(warning);
  for (const { model, tasks, outOf } of unanswered.slice(0, MAX_GROUPS_SHOWN))
    warn(
      `There is no scored reply${model && ` from ${valueText(model)}`} to ${grouped(tasks)} of the ${grouped(outOf)} tasks. The figures above leave those out.`,
    );
  for (const [fault, words] of Object.entries(WARNINGS)) {
    const lines = faults[fault as keyof Faults];
    if (lines > 0) warn(`${counted(lines, "line")} ${words}`);
  }
  if (firstError) complain(printable(`The first error is on ${files.placeOf(firstError.line)}: ${firstError.error}`));
}
