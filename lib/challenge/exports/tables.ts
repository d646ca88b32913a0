import type { Cell } from "../../formats/csv/write.js";
import { sortedNaturally } from "../folder/order.js";
import { exact, markIn } from "../marking/stages.js";
import type { Standings } from "../marking/standings.js";
import type { Tally } from "../marking/tally.js";

export function resultsTable({ entries }: Tally): Cell[][] {
  const rows = sortedNaturally(entries, ({ path }) => path).map(({ path, sender, level, summary }) => {
    const { status, outcome, message, steps, runs, wins } = summary;
    return [path, sender.entrant, level, status, outcome, message, steps, runs, wins];
  });
  return [["path", "entrant", "level", "status", "outcome", "message", "steps", "runs", "wins"], ...rows];
}

export function standingsTable({ levels, rows }: Standings): Cell[][] {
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
    return [rank, entrant, name, points, steps, String(late), unmatched, ...marks, notes.join("; "), ...withheld];
  });
  const perLevel = ids.map((id) => `${id} points`);
  const notes = ["overrides", ...(isAnyWithheld ? ["withheld"] : [])];
  return [["rank", "entrant", "name", "points", "steps", "late", "unmatched", ...perLevel, ...notes], ...body];
}

export const pointsPossible = ({ levels }: Standings): number =>
  exact(levels.reduce((sum, { points }) => sum + points, 0));
