import type { Cell } from "../../formats/csv/write.js";
import { sortedNaturally } from "../folder/order.js";
import { timeOfEntry } from "../marking/attempts.js";
import { exact } from "../marking/fraction.js";
import { everyRow, markIn } from "../marking/mark.js";
import type { Ranked, Standings } from "../marking/standings.js";
import type { Tally } from "../marking/tally.js";

export function resultsTable({ entries }: Tally, ranking: readonly Ranked[]): Cell[][] {
  const earned = new Map(ranking.flatMap((ranked) => ranked.earned));
  const rows = sortedNaturally(entries, ({ path }) => path).map((entry) => {
    const { path, sender, level, summary } = entry;
    const { status, outcome, message, steps, runs, wins } = summary;
    return [
      path,
      sender.entrant,
      level,
      status,
      outcome,
      message,
      steps,
      runs,
      wins,
      timeOfEntry(entry),
      earned.get(entry),
    ];
  });
  return [
    ["path", "entrant", "level", "status", "outcome", "message", "steps", "runs", "wins", "time", "points"],
    ...rows,
  ];
}

export function standingsTable(standings: Standings): Cell[][] {
  const [{ levels }, rows] = [standings, everyRow(standings)];
  const ids = levels.map(({ id }) => id);
  const isAnyWithheld = rows.some(({ withheld }) => withheld);
  const body = rows.map((row) => {
    const { rank, entrant, name, points, steps, late, unmatched } = row;
    const notes = ids.flatMap((id) => {
      const override = markIn(row, id)?.override;
      return override ? [`${id}: ${override.note ?? "overridden"}`] : [];
    });
    const marks = ids.map((id) => markIn(row, id)?.points);
    const withheld = isAnyWithheld ? [row.withheld?.map(({ why, remedy }) => `${why} ${remedy}`).join(" ")] : [];
    return [
      row.status ?? rank,
      entrant,
      name,
      points,
      steps,
      String(late),
      unmatched,
      ...marks,
      notes.join("; "),
      ...withheld,
    ];
  });
  const perLevel = ids.map((id) => `${id} points`);
  const notes = ["overrides", ...(isAnyWithheld ? ["withheld"] : [])];
  return [["rank", "entrant", "name", "points", "steps", "late", "unmatched", ...perLevel, ...notes], ...body];
}

export const pointsPossible = ({ levels }: Standings): number =>
  exact(levels.reduce((sum, { points }) => sum + points, 0));
