import type { ChallengeStatus } from "../../../lib/challenge/exports/status.js";
import { counted } from "../../../lib/text/wording.js";
import { download } from "../../online/download.js";
import { ErrorView } from "../../online/error-view.js";
import { LiveBoard } from "../../online/live-board.js";
import { backOff, useLoaded } from "../../online/use-loaded.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import { ProblemList } from "../../shared/problems.js";
import type { ConsoleContext } from "../data/context.js";
import { fetchEtag, fetchFile, fetchResult } from "../data/files.js";
import { useLoginSearch } from "../entrants/login-search.js";
import { useAction } from "../parts/use-action.js";

const RESULTS = {
  "standings.csv": "A row for each entrant",
  "results.csv": "A row for each entry",
  "standings.json": "The standings, for programs",
  "canvas.csv": "Grades to import into Canvas",
};

function WithheldGrades({ status: { problems, withheld = [] } }: { status: ChallengeStatus }) {
  const { shown, pager } = usePage(withheld, 10, "withheld-page");
  return (
    <>
      <ProblemList problems={problems} />
      {withheld.length > 0 && (
        <p class="notice">
          {counted(new Set(withheld.map(({ entrant }) => entrant)).size, "grade is", "grades are")} withheld from the
          gradebooks.
        </p>
      )}
      <ul>
        {shown.map(({ entrant, name, why, remedy }) => (
          <li key={entrant + why}>
            <b>{name}</b>: {why} <span class="muted">{remedy}</span>
          </li>
        ))}
      </ul>
      {pager}
    </>
  );
}

export function StandingsTab({ context }: { context: ConsoleContext }) {
  const load = async () => ({
    hasCanvas: (await fetchEtag(context.challenge.under("results", "canvas.csv"))) !== undefined,
    status: await fetchResult<ChallengeStatus>(context.challenge, "status.json"),
  });
  const { value } = useLoaded(load, [context.version], backOff(2000, 60_000));
  const login = useLoginSearch(context);
  const { run, error } = useAction();
  const save = async (name: string) =>
    download(`${context.id}-${name}`, (await fetchFile(context.challenge.under("results", name))).bytes);
  const offered = Object.entries(RESULTS).filter(([name]) => name !== "canvas.csv" || value?.hasCanvas);
  return (
    <>
      <LiveBoard
        key={context.version}
        challenge={context.challenge}
        login={login}
        onEntrant={({ entrant }) => context.openEntrant(entrant)}
      />
      <Card title="Download the results">
        <ErrorView error={error} />
        {value?.status && <WithheldGrades status={value.status} />}
        <ul class="downloads">
          {offered.map(([name, meaning]) => (
            <li key={name}>
              <button type="button" onClick={() => run(() => save(name))}>
                {name}
              </button>
              <small class="muted">{meaning}</small>
            </li>
          ))}
        </ul>
        <p class="muted">
          They count every entry, during a freeze too. In a large challenge they follow the board by up to half a
          minute.
        </p>
      </Card>
    </>
  );
}
