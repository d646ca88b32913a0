import type { Explained } from "../../lib/challenge/exports/status.js";
import type { Withheld } from "../../lib/challenge/marking/doubts.js";
import { grouped } from "../../lib/text/wording.js";
import { Card, Outcome } from "../shared/frame.js";
import { usePage } from "../shared/paging.js";
import { ProblemList } from "../shared/problems.js";
import type { Entry, Grading } from "./grading.js";

interface Props {
  title: string;
  files: (Entry | Explained)[];
  onReplay(entry: Entry): void;
}

export function FileList({ title, files, onReplay }: Props) {
  const { shown, pager } = usePage(files, 20);
  if (files.length === 0) return null;
  return (
    <Card title={`${title} (${grouped(files.length)})`}>
      <ul class="rows">
        {shown.map((file, index) => (
          <li key={index}>
            <div>
              <code>{file.path}</code>
              <p>{"reason" in file ? file.reason : <Outcome won={file.won}>{file.message}</Outcome>}</p>
            </div>
            {"level" in file && !file.invalid && file.outcome !== "invalid-settings" && (
              <button type="button" onClick={() => onReplay(file)}>
                Replay
              </button>
            )}
          </li>
        ))}
      </ul>
      {pager}
    </Card>
  );
}

export function WithheldList({ withheld }: { withheld: Withheld[] }) {
  const { shown, pager } = usePage(withheld, 20);
  if (withheld.length === 0) return null;
  return (
    <Card title="Withheld from the gradebooks">
      <ul class="rows">
        {shown.map(({ entrant, name, why, remedy }, index) => (
          <li key={index}>
            <div>
              <b>{name}</b> {name !== entrant && <span class="muted">{entrant}</span>}
              <p>{why}</p>
              <p class="muted">{remedy}</p>
            </div>
          </li>
        ))}
      </ul>
      {pager}
    </Card>
  );
}

export function Files({ grading: { entries, data }, onReplay }: { grading: Grading; onReplay(entry: Entry): void }) {
  const { problems, skipped, withheld = [] } = data.status;
  const groups = {
    Invalid: entries.filter(({ invalid }) => invalid),
    Skipped: skipped,
    Late: entries.filter(({ late }) => late),
  };
  const isClean = problems.length + withheld.length === 0 && Object.values(groups).every(({ length }) => length === 0);
  return (
    <>
      {isClean && (
        <p class="empty">
          {entries.length > 0 ? "Every file was in time and was scored." : "There were no files to grade."}
        </p>
      )}
      {problems.length > 0 && (
        <Card title="Problems with the challenge">
          <ProblemList problems={problems} />
        </Card>
      )}
      <WithheldList withheld={withheld} />
      {Object.entries(groups).map(([title, files]) => (
        <FileList key={title} title={title} files={files} onReplay={onReplay} />
      ))}
    </>
  );
}
