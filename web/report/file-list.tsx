import { measureText } from "../../lib/engine/objective.js";
import { counted } from "../../lib/text/wording.js";
import { here, navigate } from "../shared/address.js";
import { CountedDraws } from "../shared/draws.js";
import { Outcome } from "../shared/frame.js";
import { usePage } from "../shared/paging.js";
import { ProblemList } from "../shared/problems.js";
import { type Entrant, isEntry, isScored, type SentFile } from "./data/grading.js";
import { detailsOf, drawsOf } from "./data/replays.js";
import type { Finding } from "./data/surveys.js";
import { Link, replayOf } from "./links.js";

export const EntrantLink = ({ entrant: { entrant, name } }: { entrant: Entrant }) => (
  <Link to={{ ...here(), entrant, file: "", moment: "" }}>
    <bdi>{name}</bdi>
  </Link>
);

/** A file's problems, labelled with its name. */
export const problemsOf = (file: SentFile) =>
  isEntry(file)
    ? detailsOf(file).problems?.map((problem) => ({ ...problem, file: file.path.replace(/.*\//, "") }))
    : undefined;

interface RowProps {
  file: SentFile;
  finding?: Finding;
  /** Set where the page already shows the entrant and the level. */
  isOwn?: boolean;
}

function FileRow({ file, finding, isOwn }: RowProps) {
  const { path, senders, result, mark, time } = file;
  const { won, message, steps, score } = finding ?? { ...result, won: result.kind === "won" };
  const problems = result.kind === "invalid" || isOwn ? problemsOf(file) : undefined;
  const runs = finding ? `run ${finding.run + 1} of ${result.runs}` : counted(result.runs ?? 0, "run");
  const facts = [
    isScored(file) && (won || !result.isProgram) && measureText({ steps, score: won ? score : undefined }),
    (result.runs ?? 0) > 1 && !result.isProgram && runs,
    time && new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" }),
    isOwn && !mark && result.earned !== undefined && `would earn ${result.earned}`,
  ].filter(Boolean);
  return (
    <li>
      <div>
        {!isOwn && senders.length > 0 && (
          <p class="senders">
            {senders.map((entrant) => (
              <EntrantLink key={entrant.entrant} entrant={entrant} />
            ))}
            {result.level !== undefined && <span>{result.level}</span>}
          </p>
        )}
        {!(result.kind === "invalid" && problems) && (
          <p>
            {isEntry(file) ? <Outcome won={won}>{message}</Outcome> : message}{" "}
            <span class="muted">{facts.join(" · ")}</span>
          </p>
        )}
        <ProblemList problems={problems} />
        {isOwn && result.isProgram && (
          <CountedDraws runs={drawsOf(file)} onWatch={(run) => navigate(replayOf(path, run))} />
        )}
        <p>
          <code>{path}</code>
          {result.late && <span class="tag warning">late</span>}
          {isOwn
            ? mark && <span class="tag">counts</span>
            : isEntry(file) && file.senders.length > 0 && !mark && <span class="tag">not counted</span>}
        </p>
      </div>
      {isScored(file) && (
        <Link class="button" aria-label={`Replay ${path}`} to={replayOf(path, finding?.run, finding?.mistake?.move)}>
          Replay
        </Link>
      )}
    </li>
  );
}

interface Props {
  items: readonly (SentFile | Finding)[];
  isOwn?: boolean;
  size?: number;
  /** The parameter of the address that holds the list's page. */
  name?: string;
}

export function FileList({ items, isOwn, size = 20, name }: Props) {
  const { shown, pager } = usePage(items, size, name);
  return (
    <>
      <ul class="rows">
        {shown.map((item, index) =>
          "file" in item ? (
            <FileRow key={index} file={item.file} finding={item} />
          ) : (
            <FileRow key={index} file={item} isOwn={isOwn} />
          ),
        )}
      </ul>
      {pager}
    </>
  );
}
