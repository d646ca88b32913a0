/** One line of the benchmark's table. */
export interface Row {
  name: string;
  measured: string;
  /** What is held against the target. */
  figure: number;
  target: { atMost: number } | { atLeast: number };
}

export const isMet = ({ figure, target }: Row): boolean =>
  "atMost" in target ? figure <= target.atMost : figure >= target.atLeast;

export const HEADING = "| Workload | Measured | Figure | Target | Met |\n|---|---|---|---|---|";

export function rowText(row: Row): string {
  const { name, measured, figure, target } = row;
  const bound = "atMost" in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`;
  return `| ${name} | ${measured} | ${figure >= 20 || Number.isInteger(figure) ? Math.round(figure) : figure.toFixed(2)} | ${bound} | ${isMet(row) ? "yes" : "NO"} |`;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

export function ratioRow(name: string, ours: number, theirs: number, unit: string, target: Row["target"]): Row {
  return { name, measured: `${Math.round(ours)} against ${Math.round(theirs)} ${unit}`, figure: ours / theirs, target };
}

export const memoryRow = (name: string, mib: number, atMost: number): Row => ({
  name,
  measured: "peak MiB",
  figure: mib,
  target: { atMost },
});
