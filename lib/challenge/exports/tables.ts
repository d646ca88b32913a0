import type { Cell } from "../../formats/csv/write.js";
import { sortedNaturally } from "../folder/order.js";
import { timeOfEntry } from "../marking/attempts.js";
import { exact } from "../marking/fraction.js";
import { everyRow, markIn, withheldText } from "../marking/rows.js";
import type { Ranked, Row, Standings } from "../marking/standings.js";
import type { ScoredEntry, Tally } from "../marking/tally.js";
import { totalObjective } from "../marking/total.js";

/** What each attempt would earn if it counted. */
export function earnings(ranking: readonly Ranked[]): Map<ScoredEntry, number> {
  const earned = new Map<ScoredEntry, number>();
  for (const ranked of ranking) for (const [entry, points] of ranked.earned) earned.set(entry, points);
  return earned;
}

export function* resultsTable({ levels, entries }: Tally, ranking: readonly Ranked[]): Generator<Cell[]> {
  const earned = earnings(ranking);
  const hasScores = levels.some(({ objective }) => objective) || entries.some(({ summary }) => summary.objective);
  const ifScored = (cell: Cell) => (hasScores ? [cell] : []);
  yield [
    "path",
    "entrant",
    "level",
    "status",
    "outcome",
    "message",
    "steps",
    ...ifScored("score"),
    "runs",
    "wins",
    "time",
    "points",
  ];
  for (const entry of sortedNaturally(entries, ({ path }) => path)) {
    const { path, sender, level, summary } = entry;
    const { status, outcome, message, steps, score, runs, wins } = summary;
    const time = timeOfEntry(entry);
    yield [
      path,
      sender.entrant,
      level,
      status,
      outcome,
      message,
      steps,
      ...ifScored(score),
      runs,
      wins,
      time,
      earned.get(entry),
    ];
  }
}

export function standingsTable(standings: Standings): Cell[][] {
  const { levels } = standings;
  const rows = everyRow(standings);
  const ids = levels.map(({ id }) => id);
  const isAnyWithheld = rows.some(({ withheld }) => withheld);
  const ifScored = (cell: Cell) => (totalObjective(levels) ? [cell] : []);
  const body = rows.map((row) => {
    const { rank, entrant, name, points, steps, score, late, unmatched } = row;
    const notes = ids.flatMap((id) => {
      const override = markIn(row, id)?.override;
      return override ? [`${id}: ${override.note ?? "overridden"}`] : [];
    });
    const marks = ids.map((id) => markIn(row, id)?.points);
    const withheld = isAnyWithheld ? [withheldText(row)] : [];
    return [
      row.status ?? rank,
      entrant,
      name,
      points,
      steps,
      ...ifScored(score),
      String(late),
      unmatched,
      ...marks,
      notes.join("; "),
      ...withheld,
    ];
  });
  const perLevel = ids.map((id) => `${id} points`);
  const notes = ["overrides", ...(isAnyWithheld ? ["withheld"] : [])];
  return [
    ["rank", "entrant", "name", "points", "steps", ...ifScored("score"), "late", "unmatched", ...perLevel, ...notes],
    ...body,
  ];
}

export const pointsPossible = ({ levels }: Standings): number =>
  exact(levels.reduce((sum, { points }) => sum + points, 0));

/** The rows whose grades are not withheld. The others are left out, since a blank cell erases a grade in Canvas. */
const releasedRows = (ranking: Ranked[]): Row[] =>
  ranking.filter(({ withholdReasons }) => withholdReasons.length === 0).map(({ row }) => row);

/** Hyphenates a title such as "Final Score", which Canvas would take for one of its totals and not import. */
export const canvasTitle = (title: string): string =>
  title.replace(/(Current|Final|Override)\s+(Score|Points|Grade)/gi, "$1-$2");

export function canvasTable(ranking: readonly Ranked[], standings: Standings): Cell[][] | undefined {
  const students = sortedNaturally(
    ranking.filter(({ lms }) => lms === "canvas"),
    ({ row }) => `${row.name}/${row.entrant}`,
  );
  if (students.length === 0) return undefined;
  return [
    ["Student", "ID", "Section", canvasTitle(standings.title)],
    ["Points Possible", "", "", pointsPossible(standings)],
    ...releasedRows(students).map(({ name, entrant, points }) => [name, entrant, "", points]),
  ];
}
