import type { Cell } from "../../formats/csv/write.js";
import type { Lms } from "../entries/senders.js";
import { sortedNaturally } from "../folder/order.js";
import type { Ranked, Row, Standings } from "../marking/standings.js";
import { pointsPossible } from "./tables.js";

const from = (lms: Lms, ranking: readonly Ranked[]): Ranked[] =>
  sortedNaturally(
    ranking.filter((ranked) => ranked.lms === lms),
    ({ row }) => `${row.name}/${row.entrant}`,
  );

/** A withheld grade gets no row, since Canvas erases the grade that it holds for a blank cell. */
const sure = (ranking: Ranked[]): Row[] => ranking.filter(({ doubts }) => doubts.length === 0).map(({ row }) => row);

/** Canvas takes a title such as "Final Score" for one of its own totals, and would not import the column. */
export const canvasTitle = (title: string): string =>
  title.replace(/(Current|Final|Override)\s+(Score|Points|Grade)/gi, "$1-$2");

export function canvasTable(ranking: readonly Ranked[], standings: Standings): Cell[][] | undefined {
  const students = from("canvas", ranking);
  if (students.length === 0) return undefined;
  return [
    ["Student", "ID", "Section", canvasTitle(standings.title)],
    ["Points Possible", "", "", pointsPossible(standings)],
    ...sure(students).map(({ name, entrant, points }) => [name, entrant, "", points]),
  ];
}

export function moodleTable(ranking: readonly Ranked[]): Cell[][] | undefined {
  const students = from("moodle", ranking);
  if (students.length === 0) return undefined;
  return [
    ["Identifier", "Full name", "Grade", "Last modified (grade)"],
    ...sure(students).map(({ name, entrant, points }) => [`Participant ${entrant}`, name, points, ""]),
  ];
}
