import { useMemo } from "preact/hooks";
import { markIn } from "../../lib/challenge/marking/rows.js";
import type { ReportData } from "../../lib/pages/report-data.js";
import { counted, grouped } from "../../lib/text/wording.js";
import { openDialog } from "../shared/address.js";
import { Card } from "../shared/frame.js";
import { usePage } from "../shared/paging.js";
import { WithholdReasons } from "./attention.js";
import { copiesOf, entrantsAt } from "./data/filters.js";
import type { Entrant } from "./data/grading.js";
import { figure } from "./data/statistics.js";
import { FileList } from "./file-list.js";
import { Link } from "./links.js";
import { arranged } from "./standings/order.js";
import { arrangementAt, maxPointsOf, type ViewProps } from "./standings/standings-view.js";

/** Splits a mark's explanation into its sentences, one for each stage of marking. */
const stagesOf = (why = ""): string[] => why.split(/(?<=[.…]) (?=[A-Z\d])/);

function LevelGrade({ entrant, level: { id, points } }: { entrant: Entrant; level: ReportData["levels"][number] }) {
  const mark = markIn(entrant, id);
  const attempts = entrant.files
    .filter(({ result }) => result.level === id)
    .sort((a, b) => Number(!a.mark) - Number(!b.mark));
  return (
    <section class="card grade">
      <div>
        <h3>
          {id} <span class={mark?.points ? "earned" : undefined}>{mark?.points ?? 0}</span>{" "}
          <span class="muted">of {points}</span>
        </h3>
        {mark ? (
          <ol class="stages">
            {stagesOf(mark.why).map((stage) => (
              <li key={stage}>{stage}</li>
            ))}
          </ol>
        ) : (
          <p class="muted">No entry.</p>
        )}
        {mark?.override?.note && <blockquote>{mark.override.note}</blockquote>}
      </div>
      <div>{attempts.length > 0 && <FileList items={attempts} size={5} name={`attempts-page.${id}`} isOwn />}</div>
    </section>
  );
}

/** Links to the previous and next entrant in the standings, as they are filtered and sorted. */
function Neighbours({ grading, address, entrant }: ViewProps & { entrant: Entrant }) {
  const listed = JSON.stringify({ ...address, entrant: "", file: "", moment: "" });
  const order = useMemo(() => {
    const list = JSON.parse(listed);
    return arranged(entrantsAt(grading, list), grading.data.levels, arrangementAt(list));
  }, [grading, listed]);
  const index = order.indexOf(entrant);
  const step = (label: string, other?: Entrant) => (
    <button
      type="button"
      aria-label={`${label} entrant`}
      disabled={!other}
      onClick={() => other && openDialog("entrant", other.entrant)}
    >
      {label}
    </button>
  );
  if (index < 0 || order.length < 2) return null;
  return (
    <div class="pager">
      {step("Previous", order[index - 1])}
      <span>
        {grouped(index + 1)} of {grouped(order.length)}
      </span>
      {step("Next", order[index + 1])}
    </div>
  );
}

function Grades({ grading, entrant }: Pick<ViewProps, "grading"> & { entrant: Entrant }) {
  const { shown, pager } = usePage(grading.data.levels, 20, "grades-page");
  const unmatched = entrant.files.filter(({ result }) => result.level === undefined);
  return (
    <>
      {shown.map((level) => (
        <LevelGrade key={level.id} entrant={entrant} level={level} />
      ))}
      {pager}
      {unmatched.length > 0 && (
        <Card title="Files that were not played">
          <FileList items={unmatched} name="unplayed-page" isOwn />
        </Card>
      )}
    </>
  );
}

export function EntrantView({ grading, address, entrant }: ViewProps & { entrant: Entrant }) {
  const { entrant: id, name, points, rank, aliases = [], status, note, withheld, tags, isAbsent } = entrant;
  const groups = copiesOf(grading, id);
  const others = [...new Set([id, ...aliases])].filter((other) => other !== name);
  return (
    <>
      <div class="summary">
        <p>
          <b>{isAbsent ? "No grade" : `${points} of ${figure(maxPointsOf(grading))}`}</b>{" "}
          <span class="muted">{[...(rank > 0 ? [`Rank ${grouped(rank)}`] : []), ...others].join(" · ")}</span>
          {[...(status ? [status] : []), ...tags].map((tag) => (
            <span key={tag} class="tag warning">
              {tag}
            </span>
          ))}
        </p>
        {(address.tab ?? "standings") === "standings" && (
          <Neighbours grading={grading} address={address} entrant={entrant} />
        )}
      </div>
      {note && <blockquote>{note}</blockquote>}
      {withheld && (
        <div class="notice">
          <b>This grade is withheld from the gradebooks.</b>
          <WithholdReasons withholdReasons={withheld} />
        </div>
      )}
      {groups.length > 0 && (
        <p class="notice">
          Their moves match another entrant's:{" "}
          <Link to={{ tab: "copies", member: id }}>{counted(groups.length, "group")}</Link>.
        </p>
      )}
      {!isAbsent && <Grades key={id} grading={grading} entrant={entrant} />}
    </>
  );
}
