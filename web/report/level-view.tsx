import { useMemo, useState } from "preact/hooks";
import { markIn } from "../../lib/challenge/marking/mark.js";
import { groupBy } from "../../lib/text/collections.js";
import { counted } from "../../lib/text/wording.js";
import { Card, Outcome } from "../shared/frame.js";
import { outcomeWords } from "../shared/standings-table.js";
import { Bars, Histogram } from "./charts.js";
import type { Grading } from "./grading.js";
import { HeatMap } from "./heat-map.js";

function LevelView({ grading, id }: { grading: Grading; id: string }) {
  const { rows, levels } = grading.data.standings;
  const { game, points, par } = levels.find((level) => level.id === id) ?? {};
  const level = useMemo(() => grading.level(id), [grading, id]);
  const { endings = [], isRecipe } = grading.data.levels.find((each) => each.id === id) ?? {};
  const entries = grading.entries.filter((entry) => entry.level === id);
  const bars = Array.from(
    groupBy(entries, ({ outcome }) => outcome),
    ([key, same]) => ({
      key,
      label: <Outcome won={same[0]?.won === true}>{outcomeWords(key)}</Outcome>,
      count: same.length,
    }),
  );
  const winning = new Set(entries.filter(({ won }) => won).map(({ outcome }) => outcome));
  const wins = rows.flatMap((row) => markIn(row, id) ?? []).filter(({ outcome }) => winning.has(outcome ?? ""));
  return (
    <>
      <p class="muted">
        {game ?? "An invalid level"}, worth {points} points{par !== undefined && `, par ${par}`}. Won by {wins.length}{" "}
        of {counted(rows.length, "entrant")}.
      </p>
      <div class="columns">
        <div>
          <Card title="Outcomes of entries">
            {bars.length > 0 ? <Bars bars={bars} /> : <p class="empty">No entries.</p>}
          </Card>
          <Card title={isRecipe ? "Steps over par of counted wins" : "Steps of counted wins"}>
            {wins.length > 0 ? (
              <Histogram
                steps={wins.map(({ steps = 0, par = 0 }) => Math.max(steps - par, 0))}
                par={isRecipe ? 0 : par}
              />
            ) : (
              <p class="empty">Nobody won.</p>
            )}
          </Card>
        </div>
        <Card title="Where runs ended">
          {level && endings.length > 0 ? (
            <HeatMap level={level} endings={endings} />
          ) : (
            <p class="empty">
              {isRecipe
                ? "Each entrant has a level of their own. Their replays show it."
                : endings.length > 0
                  ? "This page has no room for the level."
                  : "No runs."}
            </p>
          )}
        </Card>
      </div>
    </>
  );
}

export function Levels({ grading }: { grading: Grading }) {
  const ids = grading.data.levels.map(({ id }) => id);
  const [id, choose] = useState(ids[0]);
  if (id === undefined) return <p class="empty">There are no levels. Add settings.json, and grade again.</p>;
  return (
    <>
      <select aria-label="Level" value={id} onChange={(event) => choose(event.currentTarget.value)}>
        {ids.map((each) => (
          <option key={each} value={each}>
            {each}
          </option>
        ))}
      </select>
      <LevelView key={id} grading={grading} id={id} />
    </>
  );
}
