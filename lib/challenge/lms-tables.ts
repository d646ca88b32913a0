import type { Cell } from "./csv.js";
import type { Lms } from "./lms.js";
import { sortedNaturally } from "./order.js";
import type { Ranked, Standings } from "./standings.js";
import { pointsPossible } from "./tables.js";

const gradeOf = ({ row, doubts }: Ranked): Cell => (doubts.length > 0 ? undefined : row.points);

const from = (lms: Lms, ranking: readonly Ranked[]): Ranked[] =>
  sortedNaturally(
    ranking.filter((ranked) => ranked.lms === lms),
    ({ row }) => `${row.name}/${row.entrant}`,
  );

/** Canvas takes a title such as "Final Score" for one of its own totals, and would not import the column. */
export const canvasTitle = (title: string): string =>
  title.replace(/(Current|Final|Override)\s+(Score|Points|Grade)/gi, "$1-$2");

export function canvasTable(ranking: readonly Ranked[], standings: Standings): Cell[][] | undefined {
  const rows = from("canvas", ranking).map((ranked) => [ranked.row.name, ranked.row.entrant, "", gradeOf(ranked)]);
  const head = [
    ["Student", "ID", "Section", canvasTitle(standings.title)],
    ["Points Possible", "", "", pointsPossible(standings)],
  ];
  return rows.length > 0 ? [...head, ...rows] : undefined;
}

export function moodleTable(ranking: readonly Ranked[]): Cell[][] | undefined {
  const rows = from("moodle", ranking).map((ranked) => {
    return [`Participant ${ranked.row.entrant}`, ranked.row.name, gradeOf(ranked), ""];
  });
  return rows.length > 0 ? [["Identifier", "Full name", "Grade", "Last modified (grade)"], ...rows] : undefined;
}
