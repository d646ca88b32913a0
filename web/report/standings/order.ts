import { markIn } from "../../../lib/challenge/marking/rows.js";
import type { Standings } from "../../../lib/challenge/marking/standings.js";
import { totalObjective } from "../../../lib/challenge/marking/total.js";
import { costOf, measureOf, type Objective } from "../../../lib/engine/objective.js";
import { nameSearch } from "../../../lib/text/name-search.js";
import type { Entrant } from "../data/grading.js";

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
  isDescending?: boolean;
  value(row: Entrant): number | string;
}

const totalColumn = (objective: Objective | undefined): Column => ({
  heading: objective ? "Score" : "Steps",
  isDescending: objective === "max",
  value: (row) => (row.isAbsent ? costOf(Number.MAX_VALUE, objective) : measureOf(row)),
});

export const columnsOf = (levels: Standings["levels"]): Column[] => [
  { heading: "Rank", value: (row) => row.rank || Number.MAX_VALUE },
  { heading: "Entrant", isText: true, value: (row) => row.name },
  { heading: "Points", isDescending: true, value: (row) => row.points },
  totalColumn(totalObjective(levels)),
  ...levels.map(({ id, points }) => ({
    heading: id,
    note: `of ${points}`,
    isDescending: true,
    value: (row: Entrant) => markIn(row, id)?.points ?? -1,
  })),
];

const collator = new Intl.Collator(undefined, { numeric: true });

/** The names by which a search finds each person behind a row. `shared` is text that goes with all of them. */
export const peopleOf = ({ name, entrant, people = [] }: Entrant, ...shared: string[]): string[][] =>
  (people.length > 0 ? people : [[name]]).map((names) => [entrant, ...names, ...shared]);

const searchRows = nameSearch(peopleOf);

/** The rows that fit the query: the closest matches first, and otherwise in the order asked for. */
export function arranged(
  rows: readonly Entrant[],
  levels: Standings["levels"],
  { query, sort }: Arrangement,
): readonly Entrant[] {
  const columns = columnsOf(levels);
  const { value, isDescending = false } = columns[Math.abs(sort) - 1] ?? (columns[0] as Column);
  const sign = sort > 0 === isDescending ? -1 : 1;
  const compare = (a: number | string, b: number | string) =>
    typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b);
  return searchRows(rows, query, (a, b) => sign * compare(value(a), value(b)));
}
