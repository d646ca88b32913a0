import { groupFieldsOf, type SummaryOptions } from "../../lib/bulk/statistics/grouping.js";
import type { SummaryRow } from "../../lib/bulk/statistics/rows.js";
import type { PairsSummary } from "../../lib/bulk/summary.js";
import { csvText } from "../../lib/formats/csv/write.js";
import type { OutputKind } from "../files/replaceable.js";

const COLUMNS = ["group", "pairs", "won", "invalid", "winRate", "winRateLow", "winRateHigh"] as const;
const ANALYSIS_COLUMNS = ["meanGap", "meanProgress"] as const;
const COMPARISON_COLUMNS = [
  "baseline",
  "sharedTasks",
  "unsharedTasks",
  "winRateDifference",
  "winRateDifferenceLow",
  "winRateDifferenceHigh",
  "rewardDifference",
  "rewardDifferenceLow",
  "rewardDifferenceHigh",
] as const;

export const SUMMARY_FILE: OutputKind = {
  flag: "--summary",
  name: "a summary",
  isIn: (text) => /^\W*group\W+pairs\W+won\W/.test(text),
};

export function summaryCsv({ groups }: PairsSummary, options: SummaryOptions): string {
  const { analyse, passAt = [], compare } = options;
  const columns = [
    ...COLUMNS,
    ...(analyse ? ANALYSIS_COLUMNS : []),
    "meanReward" as const,
    ...(passAt.length > 0 ? (["tasks", "fewestSamples"] as const) : []),
    ...passAt.map((k) => `pass@${k}` as const),
    ...(compare === undefined ? [] : COMPARISON_COLUMNS),
  ];
  const groupFields = groupFieldsOf(options);
  const fields = groupFields.length > 1 ? groupFields : [];
  const cellsOf = (row: SummaryRow) => [
    ...columns.map((column) => row[column] ?? undefined),
    ...fields.map((name) => row.fields?.[name]),
  ];
  return csvText([[...columns, ...fields.map((name) => `group.${name}`)], ...groups.map(cellsOf)]);
}
