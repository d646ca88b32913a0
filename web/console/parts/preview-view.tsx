import type { Preview } from "../../../lib/api/routes/admin/schemas.js";
import { counted, grouped, quote } from "../../../lib/text/wording.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import { ProblemList } from "../../shared/problems.js";
import { Names } from "./losses.js";
import { Table } from "./widgets.js";

const fromTo = (before?: number, after?: number): string =>
  before === after ? String(before ?? "–") : `${before ?? "–"} → ${after ?? "–"}`;

export function PreviewView({ preview }: { preview: Preview }) {
  const { total, changes, unchecked, programsToRun, strays, problems, losses, reranked, usedAttempts } = preview;
  const rows: (Preview["reranked"]["changes"][number] & Partial<Preview["changes"][number]>)[] = [
    ...changes,
    ...reranked.changes,
  ];
  const { shown, pager } = usePage(rows, 8, "changes-page");
  const hasLevels = changes.length > 0;
  const nobody = unchecked > 0 ? "No change was found so far" : "Nobody's points would change";
  return (
    <Card title={total > 0 ? `The points of ${counted(total, "entrant")} would change` : nobody}>
      {programsToRun && (
        <p class="notice">
          {counted(programsToRun, "program")} would have to be run, and a preview runs none. It leaves out{" "}
          {counted(unchecked, "entrant")}, whose points may change too.
        </p>
      )}
      {unchecked > 0 && !programsToRun && (
        <p class="notice">
          The preview is cut short. It leaves out {counted(unchecked, "entrant")}, whose entries could not all be played
          in time.
        </p>
      )}
      <Names label="Left out" names={losses.unchecked} />
      {usedAttempts.map(({ level, attempts, entrants }) => (
        <p key={level} class="notice">
          {quote(level)} keeps its used attempts: {counted(attempts, "attempt")} by {counted(entrants, "entrant")} would
          still count against the limit. To start everybody afresh, add a level under a new name.
        </p>
      ))}
      {strays.map(({ level, fallsTo, entries }) => (
        <p key={`${level}/${fallsTo}`} class="notice">
          {counted(entries, "stored entry", "stored entries")} for {quote(level)} would{" "}
          {fallsTo === undefined ? "answer no level" : `be played on ${quote(fallsTo)}`}.
        </p>
      ))}
      <ProblemList problems={problems} />
      {reranked.total > 0 && (
        <p>
          {counted(reranked.total, total > 0 ? "other entrant" : "entrant")} would change rank
          {total > 0 && ", with the same points"}.
        </p>
      )}
      {rows.length > 0 && (
        <Table
          label="Changes of points and ranks"
          headings={["Entrant", "Points", "Rank", ...(hasLevels ? ["Levels"] : [])]}
        >
          {shown.map(({ entrant, name, before, after, rankBefore, rankAfter, levels }) => (
            <tr key={entrant}>
              <th scope="row">
                <bdi>{name}</bdi>
                {name !== entrant && <span class="muted"> {entrant}</span>}
              </th>
              <td class={`tight ${!levels ? "muted" : (after ?? 0) < (before ?? 0) ? "down" : "earned"}`}>
                {levels ? fromTo(before, after) : "same"}
              </td>
              <td class="tight">{fromTo(rankBefore, rankAfter)}</td>
              {hasLevels && (
                <td class="muted">
                  {levels?.map((each) => `${each.level}: ${fromTo(each.before, each.after)}`).join(", ")}
                </td>
              )}
            </tr>
          ))}
        </Table>
      )}
      {pager}
      {total + reranked.total > rows.length && (
        <>
          <p class="muted">Only {grouped(rows.length)} are listed, the largest changes first.</p>
          <Names label="All who would lose points" names={losses.entrants} />
        </>
      )}
    </Card>
  );
}
