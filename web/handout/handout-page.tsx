import { useState } from "preact/hooks";
import type { HandoutData, HandoutLevel } from "../../lib/pages/handout-data.js";
import { counted } from "../../lib/text/wording.js";
import { localTime, timeIn } from "../online/local-time.js";
import { Markdown } from "../online/markdown.js";
import { markingOf } from "../service/contest/rules.js";
import { removeWork } from "../service/persisted.js";
import { navigate, useAddress } from "../shared/address.js";
import { Card, Frame } from "../shared/frame.js";
import { mayDiscard } from "../shared/unsaved-work.js";
import { LevelView } from "./level-view.js";

/** A time in the challenge's zone, and also in the reader's where that differs. */
function Deadline({ label, time, zone }: { label: string; time: string; zone?: string }) {
  const local = localTime(time);
  const official = zone ? timeIn(zone, time) : local;
  return (
    <p>
      <b>
        {label} {official}
      </b>
      {official !== local && ` (${local} where you are)`}
    </p>
  );
}

const worthOf = ({ practice, points }: HandoutLevel): string => (practice ? "Practice" : counted(points, "point"));

export function HandoutPage({ data }: { data: HandoutData }) {
  const { title, name, entrant, description, late, closesAt, timeZone, maxRuns, levels } = data;
  const chosen = useAddress().level;
  const current = levels.find(({ id }) => id === chosen) ?? (levels[0] as HandoutLevel);
  const [removals, setRemovals] = useState(0);
  const remove = () => {
    if (!mayDiscard("what you typed and played here, on every level")) return;
    removeWork(title, entrant);
    setRemovals(removals + 1);
  };
  const subtitle = (
    <>
      For <bdi>{name}</bdi>
    </>
  );
  return (
    <Frame title={title} subtitle={subtitle}>
      <Card>
        {late && <Deadline label="Due" time={late.dueAt} zone={timeZone} />}
        {closesAt && <Deadline label="Closes" time={closesAt} zone={timeZone} />}
        {description && <Markdown text={description} />}
        <p>This page sends nothing. Save a file for each level, and hand those in.</p>
        <p class="muted">{markingOf(data).join(" ")}</p>
      </Card>
      {levels.length > 1 && (
        <nav class="level-tiles" aria-label="Levels">
          {levels.map((level) => (
            <button
              key={level.id}
              type="button"
              class="level-tile"
              aria-pressed={level === current}
              onClick={() => navigate({ level: level.id })}
            >
              <b>{level.id}</b> <span>{worthOf(level)}</span>
            </button>
          ))}
        </nav>
      )}
      <LevelView
        key={`${current.id} ${removals}`}
        level={current}
        worth={worthOf(current)}
        maxRuns={current.practice ? undefined : maxRuns}
        storageName={[title, entrant, current.id]}
      />
      <button type="button" onClick={remove}>
        Remove my work from this browser
      </button>
    </Frame>
  );
}
