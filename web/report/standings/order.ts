import { markIn } from "../../../lib/challenge/marking/rows.js";
import type { Row, Standings } from "../../../lib/challenge/marking/standings.js";
import { totalObjective } from "../../../lib/challenge/marking/total.js";
import { costOf, measureOf, type Objective } from "../../../lib/engine/objective.js";
import { nameSearch } from "../../../lib/text/name-search.js";

export interface ShownRow extends Row {
  status?: string;
  /** The entrant's names in the download and in the gradebook. */
  aliases?: string[];
  /** The names and accounts of the entrant's row in the gradebook, or of each row for a team. */
  people?: string[][];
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

/** The names by which a search finds each person behind a row. `shared` is text that goes with all of them. */
export const peopleOf = ({ name, entrant, people = [] }: ShownRow, ...shared: string[]): string[][] =>
  (people.length > 0 ? people : [[name]]).map((names) => [entrant, ...names, ...shared]);

const searchRows = nameSearch(peopleOf);

/** The rows that fit the query: the closest matches first, and otherwise in the order asked for. */
export function arranged<Shown extends ShownRow>(
  rows: readonly Shown[],
  levels: Standings["levels"],
  { query, sort }: Arrangement,
): readonly Shown[] {
  const columns = columnsOf(levels);
  const { value, falls = false } = columns[Math.abs(sort) - 1] ?? (columns[0] as Column);
  const sign = sort > 0 === falls ? -1 : 1;
  const compare = (a: number | string, b: number | string) =>
    typeof a === "string" ? names.compare(a, String(b)) : a - Number(b);
  return searchRows(rows, query, (a, b) => sign * compare(value(a), value(b)));
}
