import { useMemo } from "preact/hooks";
import { markIn } from "../../../lib/challenge/marking/rows.js";
import type { ReportData } from "../../../lib/pages/report-data.js";
import { here } from "../../shared/address.js";
import { Card } from "../../shared/frame.js";
import { usePage } from "../../shared/paging.js";
import { entrantsAt } from "../data/filters.js";
import type { Grading } from "../data/grading.js";
import { figure, mean, median } from "../data/statistics.js";
import { Link } from "../links.js";
import type { ViewProps } from "../standings/standings-view.js";
import { Count } from "./charts.js";
import { LevelView, winningMeasures } from "./level-view.js";

/** The parts of a level's bar. Each entrant is in one, by the attempt that counts. */
const PARTS = [
  { outcome: "any-win", label: "Won", tone: "win" },
  { outcome: "any-loss", label: "Not won", tone: "loss" },
  { outcome: "invalid-moves", label: "Invalid", tone: "invalid" },
  { outcome: "no-entry", label: "No entry", tone: "none" },
];

function LevelRow({
  grading,
  facts,
  isChosen,
}: {
  grading: Grading;
  facts: ReportData["levels"][number];
  isChosen: boolean;
}) {
  const { id, points: maxPoints, par, objective, draws } = facts;
  const isRecipe = facts.isRecipe && !draws;
  const { parts, points, steps } = useMemo(
    () => ({
      parts: PARTS.map(({ outcome, label, tone }) => {
        const to = { ...grading.onlyRanked, level: id, outcome };
        return { tone, to, label: `${label} on ${id}`, count: entrantsAt(grading, to).length };
      }),
      points: mean(grading.ranked.map((entrant) => markIn(entrant, id)?.points ?? 0)),
      steps: draws ? undefined : median(winningMeasures(grading, id)),
    }),
    [grading, id],
  );
  return (
    <tr class={isChosen ? "self" : undefined}>
      <th scope="row">
        <Link to={{ tab: "levels", page: here().page, level: id }} aria-current={isChosen}>
          {id}
        </Link>
      </th>
      <td class="shares" aria-hidden="true">
        <div>
          {parts.map(
            ({ tone, count, to, label }) =>
              count > 0 && (
                <Link
                  key={tone}
                  to={to}
                  title={label}
                  tabIndex={-1}
                  class={`bar ${tone}`}
                  style={{ flexGrow: count }}
                />
              ),
          )}
        </div>
      </td>
      {parts.map((part) => (
        <td key={part.tone}>
          <Count {...part} />
        </td>
      ))}
      <td>
        {figure(points)} <span class="muted">of {maxPoints}</span>
      </td>
      <td>
        {isRecipe && steps !== undefined ? `par ${objective === "max" ? "−" : "+"} ${figure(steps)}` : figure(steps)}
      </td>
      <td>{isRecipe ? "own" : figure(par)}</td>
    </tr>
  );
}

export function LevelsView({ grading, address }: ViewProps) {
  const { levels } = grading.data;
  const { shown, pager } = usePage(levels, 12);
  const chosen = levels.find(({ id }) => id === address.level) ?? shown[0];
  const details = useMemo(
    () => chosen && <LevelView key={chosen.id} grading={grading} facts={chosen} />,
    [grading, chosen],
  );
  if (!chosen) return <p class="empty">There are no levels. Add settings.json, and grade again.</p>;
  return (
    <>
      <Card>
        <div class="scroller">
          <table class="standings levels">
            <thead>
              <tr>
                <th scope="col" class="text">
                  Level
                </th>
                <td class="shares" aria-hidden="true" />
                {PARTS.map(({ label, tone }) => (
                  <th key={label} scope="col">
                    <span class={`swatch ${tone}`} /> {label}
                  </th>
                ))}
                <th scope="col">Mean points</th>
                <th scope="col">{levels.some(({ objective }) => objective) ? "Median win" : "Median steps"}</th>
                <th scope="col">Par</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((facts) => (
                <LevelRow key={facts.id} grading={grading} facts={facts} isChosen={facts === chosen} />
              ))}
            </tbody>
          </table>
        </div>
        {pager}
      </Card>
      {details}
    </>
  );
}
