import { markIn } from "../../../lib/challenge/marking/rows.js";
import type { Row, Standings } from "../../../lib/challenge/marking/standings.js";
import { totalObjective } from "../../../lib/challenge/marking/total.js";
import { costOf, measureOf, type Objective } from "../../../lib/engine/objective.js";
import { search } from "../../shared/name-search.js";

export interface ShownRow extends Row {
  status?: string;
  /** Other names by which a search finds the entrant. */
  aliases?: string[];
  tags?: string[];
  /** Set for somebody who is only in the gradebook, and has no grade. */
  isAbsent?: boolean;
}

export interface Arrangement {
  query: string;
  /** The number of a column, from 1. A negative one turns its order round. */
  sort: number;
}

interface Column {
  heading: string;
  note?: string;
  isText?: boolean;
  /** Whether the column sorts from high to low by default, as points do. */
  falls?: boolean;
  value(row: ShownRow): number | string;
}

const totalColumn = (objective: Objective | undefined): Column => ({
  heading: objective ? "Score" : "Steps",
  falls: objective === "max",
  value: (row) => (row.isAbsent ? costOf(Number.MAX_VALUE, objective) : measureOf(row)),
});

export const columnsOf = (levels: Standings["levels"]): Column[] => [
  { heading: "Rank", value: (row) => row.rank || Number.MAX_VALUE },
  { heading: "Entrant", isText: true, value: (row) => row.name },
  { heading: "Points", falls: true, value: (row) => row.points },
  totalColumn(totalObjective(levels)),
  ...levels.map(({ id, points }) => ({
    heading: id,
    note: `of ${points}`,
    falls: true,
    value: (row: Row) => markIn(row, id)?.points ?? -1,
  })),
];

const names = new Intl.Collator(undefined, { numeric: true });

export const namesOf = ({ name, entrant, aliases = [] }: ShownRow): string[] => [name, entrant, ...aliases];

/** The rows that fit the query, in the order asked for. */
export function arranged<Shown extends ShownRow>(
  rows: readonly Shown[],
  levels: Standings["levels"],
  { query, sort }: Arrangement,
): Shown[] {
  const columns = columnsOf(levels);
  const { value, falls = false } = columns[Math.abs(sort) - 1] ?? (columns[0] as Column);
  const sign = sort > 0 === falls ? -1 : 1;
  const compare = (a: number | string, b: number | string) =>
    typeof a === "string" ? names.compare(a, String(b)) : a - Number(b);
  return search(rows, query, namesOf).toSorted((a, b) => sign * compare(value(a), value(b)));
}
