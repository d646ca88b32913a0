import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Mark } from "../../../lib/challenge/marking/mark.js";
import { markIn } from "../../../lib/challenge/marking/rows.js";
import type { Standings } from "../../../lib/challenge/marking/standings.js";
import { measureText } from "../../../lib/engine/objective.js";
import { counted, grouped } from "../../../lib/text/wording.js";
import { drawsWords, outcomeWords } from "../../shared/outcome-words.js";
import { usePage } from "../../shared/paging.js";
import { SearchField } from "../../shared/search-field.js";
import type { Entrant } from "../data/grading.js";
import { type Arrangement, arranged, columnsOf } from "./order.js";

function detailOf({ override, progress, points, steps, score, draws, outcome = "" }: Mark): string {
  if (override) return `set: ${override.note ?? "by the organiser"}`;
  if (draws) return draws.won > 0 ? drawsWords(draws) : outcomeWords(outcome);
  if (progress !== undefined) return `${Math.floor(progress * 100 + 1e-9)}% of the way`;
  return points > 0 || score !== undefined ? measureText({ steps, score }) : outcomeWords(outcome);
}

const captionOf = (mark: Mark): string =>
  detailOf(mark) + (mark.daysLate ? `, ${counted(mark.daysLate, "day")} late` : "");

const MarkCell = ({ mark }: { mark: Mark }) => (
  <>
    <b class={mark.points > 0 ? "earned" : undefined}>{mark.points}</b> <small>{captionOf(mark)}</small>
  </>
);

interface Props extends Pick<Standings, "levels"> {
  rows: readonly Entrant[];
  arrangement: Arrangement;
  onArrange(arrangement: Arrangement): void;
  /** Filters, which stand beside the search. */
  children: ComponentChildren;
  onEntrant(row: Entrant): void;
  onMark(row: Entrant, level: string): void;
}

function TableRow({
  row,
  levels,
  onEntrant,
  onMark,
}: Pick<Props, "levels" | "onEntrant" | "onMark"> & { row: Entrant }) {
  return (
    <tr>
      <td>{row.rank || "–"}</td>
      <th scope="row">
        <button type="button" class="link" onClick={() => onEntrant(row)}>
          <bdi>{row.name}</bdi>
        </button>
        {row.entrant !== row.name && <span class="muted"> {row.entrant}</span>}
        {row.late && <span class="tag warning">late</span>}
        {row.unmatched > 0 && <span class="tag warning">{row.unmatched} unmatched</span>}
        {row.status && <span class="tag">{row.status}</span>}
        {row.tags.map((tag) => (
          <span key={tag} class="tag warning">
            {tag}
          </span>
        ))}
        {row.withheld && <span class="tag warning">withheld</span>}
      </th>
      <td>
        <b class={row.withheld ? "withheld" : undefined}>{row.isAbsent ? "–" : row.points}</b>
      </td>
      <td>{row.isAbsent ? "–" : (row.score ?? grouped(row.steps))}</td>
      {levels.map(({ id }) => {
        const mark = markIn(row, id);
        if (!mark?.entry)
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
              aria-label={`Replay ${id} by ${row.name}: ${mark.points} ${captionOf(mark)}`}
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

export function StandingsTable({ rows, arrangement, onArrange, children, ...props }: Props) {
  const { levels } = props;
  const { query, sort } = arrangement;
  const found = useMemo(() => arranged(rows, levels, { query, sort }), [rows, levels, query, sort]);
  const { shown, pager } = usePage(found, 50);
  const sortBy = (column: number) => onArrange({ query, sort: column === sort ? -sort : column });

  return (
    <>
      <div class="filters">
        <SearchField label="Search entrants" value={query} onInput={(typed) => onArrange({ query: typed, sort })} />
        {children}
      </div>
      <div class="scroller">
        <table class="standings">
          <thead>
            <tr>
              {columnsOf(levels).map(({ heading, note, isText, isDescending = false }, index) => (
                <th
                  key={index}
                  scope="col"
                  class={isText ? "text" : undefined}
                  aria-sort={
                    index + 1 !== Math.abs(sort) ? undefined : sort > 0 === isDescending ? "descending" : "ascending"
                  }
                >
                  <button type="button" onClick={() => sortBy(index + 1)}>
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
      {found.length === 0 && <p class="empty">No entrant fits that {query ? "search" : "filter"}.</p>}
      {pager}
    </>
  );
}
