import { everyRow, markIn } from "../marking/rows.js";
import type { Row, Standings } from "../marking/standings.js";

export interface Change<Subject> {
  subject: Subject;
  /** The points. Either is missing if that grading has no such row or mark. */
  before?: number;
  after?: number;
}

export type GradeChange = Change<Row> & { levels: Change<string>[] };

/** The entrants whose points differ between two gradings, in total or on a level. */
export function compareStandings(old: Standings, now: Standings): GradeChange[] {
  const byEntrant = (standings: Standings) =>
    new Map<string, Row>(everyRow(standings).map((row) => [row.entrant, row]));
  const oldRows = byEntrant(old);
  const newRows = byEntrant(now);
  const levelIds = [...new Set([...now.levels, ...old.levels].map(({ id }) => id))];
  const gone = [...oldRows.values()].filter(({ entrant }) => !newRows.has(entrant));
  return [...newRows.values(), ...gone].flatMap((subject) => {
    const before = oldRows.get(subject.entrant);
    const after = newRows.get(subject.entrant);
    const levels = levelIds
      .map((id) => ({
        subject: id,
        before: before && markIn(before, id)?.points,
        after: after && markIn(after, id)?.points,
      }))
      .filter((level) => (level.before ?? 0) !== (level.after ?? 0));
    return before && after && levels.length === 0
      ? []
      : [{ subject, before: before?.points, after: after?.points, levels }];
  });
}
