import { useMemo, useState } from "preact/hooks";
import { type Mark, markIn } from "../../lib/challenge/marking/mark.js";
import type { Row, Standings } from "../../lib/challenge/marking/standings.js";
import { counted, grouped } from "../../lib/text/wording.js";
import { usePage } from "./paging.js";

interface Column {
  heading: string;
  note?: string;
  isText?: boolean;
  /** Rising order of this value is the column's natural order. */
  order(row: Row): number | string;
}

export const outcomeWords = (outcome: string): string =>
  outcome === "invalid-settings" ? "level is broken" : outcome.replaceAll("-", " ");

const searchable = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const names = new Intl.Collator(undefined, { numeric: true });

function detailOf({ override, progress, points, steps = 0, outcome = "" }: Mark): string {
  if (override) return `set: ${override.note ?? "by the organiser"}`;
  if (progress !== undefined) return `${Math.floor(progress * 100 + 1e-9)}% of the way`;
  return points > 0 ? counted(steps, "step") : outcomeWords(outcome);
}

function MarkCell({ mark }: { mark: Mark }) {
  return (
    <>
      <b class={mark.points > 0 ? "earned" : undefined}>{mark.points}</b>
      <small>
        {detailOf(mark)}
        {mark.daysLate ? `, ${counted(mark.daysLate, "day")} late` : ""}
      </small>
    </>
  );
}

interface Props extends Pick<Standings, "levels" | "rows"> {
  /** The entrant who is looking. */
  self?: string;
  onEntrant?(row: Row): void;
  onMark?(row: Row, level: string): void;
}

function TableRow({ row, levels, self, onEntrant, onMark }: Omit<Props, "rows"> & { row: Row }) {
  return (
    <tr class={row.entrant === self ? "self" : undefined}>
      <td>{row.rank || "–"}</td>
      <th scope="row">
        {onEntrant ? (
          <button type="button" class="link" onClick={() => onEntrant(row)}>
            <bdi>{row.name}</bdi>
          </button>
        ) : (
          <bdi>{row.name}</bdi>
        )}
        {row.entrant !== row.name && <span class="muted"> {row.entrant}</span>}
        {row.entrant === self && <span class="tag">you</span>}
        {row.late && <span class="tag warning">late</span>}
        {row.unmatched > 0 && <span class="tag warning">{row.unmatched} unmatched</span>}
        {"status" in row && <span class="tag">{String(row.status)}</span>}
        {row.withheld && <span class="tag warning">withheld</span>}
      </th>
      <td>
        <b>{row.points}</b>
      </td>
      <td>{grouped(row.steps)}</td>
      {levels.map(({ id }) => {
        const mark = markIn(row, id);
        if (!mark?.entry || !onMark)
          return (
            <td key={id} title={mark?.why}>
              {mark ? <MarkCell mark={mark} /> : <span class="muted">–</span>}
            </td>
          );
        return (
          <td key={id}>
            <button
              type="button"
              class="cell"
              title={`${mark.why} Choose it for the replay.`}
              aria-label={`Replay ${id} by ${row.name}`}
              onClick={() => onMark(row, id)}
            >
              <MarkCell mark={mark} />
            </button>
          </td>
        );
      })}
    </tr>
  );
}

const columnsOf = (levels: Props["levels"]): Column[] => [
  { heading: "Rank", order: (row) => row.rank || Number.MAX_VALUE },
  { heading: "Entrant", isText: true, order: (row) => row.name },
  { heading: "Points", order: (row) => -row.points },
  { heading: "Steps", order: (row) => row.steps },
  ...levels.map(({ id, points }) => ({
    heading: id,
    note: `of ${points}`,
    order: (row: Row) => -(markIn(row, id)?.points ?? -1),
  })),
];

export function StandingsTable({ rows, ...props }: Props) {
  const columns = useMemo(() => columnsOf(props.levels), [props.levels]);
  const [query, setQuery] = useState("");
  const [sort, setSort] = useState({ column: 0, sign: 1 });
  const found = useMemo(() => {
    const { order } = columns[sort.column] ?? (columns[0] as Column);
    const compare = (a: number | string, b: number | string) =>
      typeof a === "string" ? names.compare(a, String(b)) : a - Number(b);
    const wanted = searchable(query.trim());
    return rows
      .filter((row) => searchable(`${row.name} ${row.entrant}`).includes(wanted))
      .sort((a, b) => sort.sign * compare(order(a), order(b)));
  }, [rows, columns, query, sort]);
  const { shown, pager, toStart } = usePage(found);
  const sortBy = (column: number) => {
    setSort({ column, sign: column === sort.column ? -sort.sign : 1 });
    toStart();
  };
  // Points are best when high, so their natural order is a falling one.
  const directionOf = (column: number) => (sort.sign > 0 === (column === 2 || column > 3) ? "descending" : "ascending");

  if (rows.length === 0) return <p class="empty">Nobody is on the board yet.</p>;
  return (
    <>
      <input
        type="search"
        aria-label="Search entrants"
        placeholder="Search entrants"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <div class="scroller">
        <table class="standings">
          <thead>
            <tr>
              {columns.map(({ heading, note, isText }, column) => (
                <th
                  key={column}
                  scope="col"
                  class={isText ? "text" : undefined}
                  aria-sort={column === sort.column ? directionOf(column) : undefined}
                >
                  <button type="button" onClick={() => sortBy(column)}>
                    {heading} {note && <span class="muted">{note}</span>}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <TableRow key={row.entrant} row={row} {...props} />
            ))}
          </tbody>
        </table>
      </div>
      {found.length === 0 && <p class="empty">No entrant fits that search.</p>}
      {pager}
    </>
  );
}
