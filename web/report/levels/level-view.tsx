import { useMemo, useState } from "preact/hooks";
import { markIn } from "../../../lib/challenge/marking/rows.js";
import type { Level } from "../../../lib/engine/game.js";
import { bestWord } from "../../../lib/engine/objective.js";
import type { ReportData } from "../../../lib/pages/report-data.js";
import { groupBy } from "../../../lib/text/collections.js";
import { counted, grouped } from "../../../lib/text/wording.js";
import { Card, Outcome } from "../../shared/frame.js";
import { outcomeWords } from "../../shared/outcome-words.js";
import { comparableMeasure, entrantsAt, filesAt, objectiveOn } from "../data/filters.js";
import type { Grading } from "../data/grading.js";
import { isQuickToSolve, levelOf } from "../data/replays.js";
import { figure, measureBins, median } from "../data/statistics.js";
import { useSurvey } from "../data/surveys.js";
import { Link } from "../links.js";
import { Bars, Histogram, unitOn } from "./charts.js";
import { DrawsTable } from "./draws-table.js";
import { HeatMap } from "./heat-map.js";

export const Working = ({ survey }: { survey: { done: number; files: unknown[] } }) => (
  <p class="empty">
    Playing entries: {grouped(survey.done)} of {grouped(survey.files.length)}…
  </p>
);

interface Props {
  grading: Grading;
  id: string;
  level: Level;
}

function Endings({ grading, id, level }: Props) {
  const survey = useSurvey(grading, "endings", id);
  const found = survey?.isDone ? survey.found : undefined;
  const map = useMemo(() => found && <HeatMap level={level} id={id} found={found} />, [level, id, found]);
  if (!survey) return null;
  if (!found) return <Working survey={survey} />;
  return (
    <>
      {found.length > 0 ? map : <p class="empty">No runs.</p>}
      {survey.missed > 0 && (
        <p class="muted">Without {counted(survey.missed, "entry", "entries")} that this page has no room for.</p>
      )}
    </>
  );
}

function Mistakes({ grading, id, level }: Props) {
  const [isWanted, setWanted] = useState(() => isQuickToSolve(level));
  const survey = useSurvey(grading, isWanted ? "mistakes" : undefined, id);
  if (!survey)
    return (
      <>
        <p class="muted">This level is hard to solve. Searching it may hold the page up for some seconds.</p>
        <button type="button" onClick={() => setWanted(true)}>
          Find the first mistakes
        </button>
      </>
    );
  if (!survey.isDone) return <Working survey={survey} />;
  const bars = Array.from(
    groupBy(survey.found, ({ mistake }) => mistake?.words),
    ([words, same]) => ({ label: words, count: same.length, to: { tab: "entries", level: id, mistake: words } }),
  );
  if (bars.length === 0)
    return <p class="empty">No entry is proved to have left the {bestWord(level.objective)} routes.</p>;
  return (
    <>
      <Bars name="mistakes" bars={bars} size={6} />
      <p class="muted">
        In each entry's best run, the first move after which no {bestWord(level.objective)} win remains.
      </p>
    </>
  );
}

function Outcomes({ grading, id }: Omit<Props, "level">) {
  const bars = Array.from(
    groupBy(filesAt(grading, { ...grading.onlyRanked, level: id }), ({ result }) => result.outcome ?? ""),
    ([outcome, same]) => {
      const won = same[0]?.result.kind === "won";
      const label = <Outcome won={won}>{outcomeWords(outcome)}</Outcome>;
      return { label, won, count: same.length, to: { tab: "entries", ...grading.onlyRanked, level: id, outcome } };
    },
  );
  return bars.length > 0 ? <Bars name="outcomes" bars={bars} /> : <p class="empty">No entries.</p>;
}

export const winningMeasures = (grading: Grading, id: string): number[] =>
  entrantsAt(grading, { ...grading.onlyRanked, level: id, outcome: "any-win" }).map((entrant) =>
    comparableMeasure(markIn(entrant, id) ?? { points: 0 }, objectiveOn(grading, id)),
  );

export function LevelView({
  grading,
  facts: { id, par, isRecipe, game, objective, draws },
}: {
  grading: Grading;
  facts: ReportData["levels"][number];
}) {
  const level = isRecipe ? undefined : levelOf(grading.data, id);
  const measures = winningMeasures(grading, id);
  const wins = { ...grading.onlyRanked, level: id, outcome: "any-win" };
  const compared = objective ? (isRecipe ? "Gaps to par" : "Scores") : isRecipe ? "Steps over par" : "Steps";
  const unseen = isRecipe
    ? "Each entrant has a level of their own. Their replays show it."
    : "This level is broken, or the page has no room for it.";
  const heading = (
    <h2 class="level-name">
      {id}{" "}
      <span class="muted">
        {game}, {draws ? "every draw won" : "won"} by{" "}
        <Link to={wins}>{`${grouped(measures.length)} of ${counted(grading.ranked.length, "entrant")}`}</Link>
      </span>
    </h2>
  );
  const outcomes = (
    <Card title="Outcomes of entries">
      <Outcomes grading={grading} id={id} />
    </Card>
  );
  if (draws)
    return (
      <>
        {heading}
        {outcomes}
        <Card title="Draws">
          <DrawsTable grading={grading} id={id} />
        </Card>
      </>
    );
  return (
    <>
      {heading}
      <div class="columns">
        <div>
          {outcomes}
          {level && (
            <Card title="Most common first mistakes">
              <Mistakes grading={grading} id={id} level={level} />
            </Card>
          )}
          <Card title={`${compared} of counted wins`}>
            {measures.length > 0 ? (
              <>
                <Histogram
                  bins={measureBins(measures, isRecipe ? 0 : par)}
                  unit={unitOn({ objective, isRecipe })}
                  to={(steps) => ({ ...wins, steps })}
                />
                <p class="muted">
                  Median {figure(median(measures))}.{" "}
                  {par === undefined && !isRecipe && "For a par, run movejudge check --write."}
                </p>
              </>
            ) : (
              <p class="empty">Nobody won.</p>
            )}
          </Card>
        </div>
        <Card title="Where runs ended">
          {level ? <Endings grading={grading} id={id} level={level} /> : <p class="empty">{unseen}</p>}
        </Card>
      </div>
    </>
  );
}
