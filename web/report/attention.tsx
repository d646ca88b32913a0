// What an instructor should see to before trusting the grades.
import type { WithholdReason } from "../../lib/challenge/marking/withholding/shared.js";
import { counted, grouped } from "../../lib/text/wording.js";
import { Card } from "../shared/frame.js";
import { usePage } from "../shared/paging.js";
import { ProblemList } from "../shared/problems.js";
import { filesAt } from "./data/filters.js";
import type { Entrant, Grading } from "./data/grading.js";
import { EntrantLink, FileList } from "./file-list.js";
import { Link } from "./links.js";

const MAX_NAMED_ZIPS = 3;

export function Banners({ grading: { data, files } }: { grading: Grading }) {
  const severities = new Set(data.problems.map(({ severity }) => severity));
  // Unreadable zips without a sender come first, since one may hold a whole class.
  const unreadable = files
    .filter(({ result }) => result.isUnreadable)
    .sort((a, b) => a.senders.length - b.senders.length);
  const more = <Link to={{ tab: "check" }}>See what to check.</Link>;
  return (
    <>
      {severities.has("error") && <p class="notice">A level is invalid, so these points are too low. {more}</p>}
      {unreadable.length > 0 && (
        <div class="notice">
          <p>
            <b>{counted(unreadable.length, "file")} could not be unpacked, so work may be missing.</b> {more}
          </p>
          {unreadable.slice(0, MAX_NAMED_ZIPS).map(({ index, path, result }) => (
            <p key={index}>
              <code>{path}</code>: {result.message}
            </p>
          ))}
        </div>
      )}
      {severities.has("warning") && (
        <p class="notice">There are warnings to read before you trust these points. {more}</p>
      )}
    </>
  );
}

export const WithholdReasons = ({ withholdReasons = [] }: { withholdReasons?: WithholdReason[] }) =>
  withholdReasons.map(({ why, remedy }, index) => (
    <p key={index}>
      {why} <span class="muted">{remedy}</span>
    </p>
  ));

function WithheldList({ entrants }: { entrants: Entrant[] }) {
  const { shown, pager } = usePage(entrants, 10, "withheld-page");
  return (
    <Card title={`Withheld from the gradebooks (${grouped(entrants.length)})`}>
      <ul class="rows">
        {shown.map((entrant) => (
          <li key={entrant.entrant}>
            <div>
              <p class="senders">
                <EntrantLink entrant={entrant} />
              </p>
              <WithholdReasons withholdReasons={entrant.withheld} />
            </div>
          </li>
        ))}
      </ul>
      {pager}
    </Card>
  );
}

const SECTIONS = {
  unmatched: "Unmatched",
  invalid: "Invalid",
  unscored: "Waiting for a level, or failed",
  late: "Late",
};

export function AttentionView({ grading }: { grading: Grading }) {
  const { problems } = grading.data;
  const withheld = grading.graded.filter((entrant) => entrant.withheld);
  const sections = Object.entries(SECTIONS)
    .map(([show, title]) => ({ show, title, files: filesAt(grading, { show }) }))
    .filter(({ files }) => files.length > 0);
  const clutter = filesAt(grading, { show: "clutter" }).length;
  return (
    <>
      {problems.length + withheld.length + sections.length === 0 && (
        <p class="empty">
          {grading.graded.length > 0 ? "Every answer was in time and was scored." : "There were no files to grade."}
        </p>
      )}
      {problems.length > 0 && (
        <Card title="Problems with the challenge">
          <ProblemList problems={problems} />
        </Card>
      )}
      {withheld.length > 0 && <WithheldList entrants={withheld} />}
      {sections.map(({ show, title, files }) => (
        <Card key={title} title={`${title} (${grouped(files.length)})`}>
          <FileList
            items={files.sort((a, b) => Number(!a.result.isUnreadable) - Number(!b.result.isUnreadable))}
            size={10}
            name={`${show}-page`}
          />
        </Card>
      ))}
      {clutter > 0 && (
        <p class="muted">
          Set aside as clutter, such as what a Mac adds to a zip, or as parts of programs:{" "}
          <Link to={{ tab: "entries", show: "clutter" }}>{counted(clutter, "file")}</Link>.
        </p>
      )}
    </>
  );
}
