import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Brief } from "../../lib/api/answer-schemas.js";
import type { Row } from "../../lib/challenge/marking/standings.js";
import { Dialog } from "../shared/dialog.js";
import { Frame, Tabs } from "../shared/frame.js";
import { type Client, useLoaded } from "./client.js";
import { EntryReplay, type Watched } from "./entry-replay.js";
import { ErrorView, localTime } from "./feedback.js";
import { History } from "./history.js";
import { LevelForm } from "./level-form.js";
import { LiveBoard } from "./live-board.js";

const TABS = { entrant: ["Enter", "History", "Board"], organiser: ["Board", "Levels"], public: ["Board"] };
const WAITING_MS = 15_000;

function subtitleOf({ entrant, closesAt, count }: Brief): string {
  const deadline = closesAt
    ? `${Date.now() > Date.parse(closesAt) ? "Closed" : "Closes"} ${localTime(closesAt)}`
    : "No deadline";
  return [entrant ?? "Organiser", deadline, `The ${count} attempt counts`].join(" · ");
}

/** `children` go above the tabs. */
export function ContestPage({ challenge, children }: { challenge: Client; children?: ComponentChildren }) {
  const [changes, setChanges] = useState(0);
  const reload = () => setChanges((count) => count + 1);
  const { value: brief, error } = useLoaded(() => challenge.get<Brief>(), [changes]);
  const [chosenTab, setTab] = useState<string>();
  const [chosenLevel, setLevel] = useState<string>();
  const [watched, setWatched] = useState<Watched>();
  const [inspected, setInspected] = useState<Row>();
  const isWaiting = brief?.levels.length === 0;
  useEffect(() => {
    const timer = isWaiting ? setInterval(reload, WAITING_MS) : undefined;
    return () => clearInterval(timer);
  }, [isWaiting]);

  if (!brief) {
    return (
      <Frame title={error ? "This challenge cannot be opened" : "Loading…"}>
        {children}
        <ErrorView error={error} />
      </Frame>
    );
  }
  const { role, entrant, levels, feedback, opensAt } = brief;
  const tab = chosenTab ?? (TABS[role][0] as string);
  const levelId = chosenLevel ?? levels[0]?.id ?? "";
  const mayWatch = (id: string) => feedback === "replay" || levels.some((level) => level.id === id && level.practice);
  return (
    <Frame title={brief.title} subtitle={subtitleOf(brief)}>
      {children}
      <ErrorView error={error} />
      {isWaiting && opensAt && (
        <p class="notice">This challenge opens on {localTime(opensAt)}. The levels will appear here.</p>
      )}
      {!isWaiting && <Tabs names={TABS[role]} current={tab} onPick={setTab} />}
      {/* Hidden rather than removed, so that typed moves survive a look at another tab or level. */}
      <div hidden={tab !== "Enter" && tab !== "Levels"}>
        {levels.length > 1 && (
          <select aria-label="Level" value={levelId} onChange={(event) => setLevel(event.currentTarget.value)}>
            {levels.map(({ id }) => (
              <option key={id} value={id}>
                {id}
              </option>
            ))}
          </select>
        )}
        {levels.map((level) => (
          <div key={level.id} hidden={level.id !== levelId}>
            <LevelForm challenge={challenge} brief={brief} level={level} onEntered={reload} onWatch={setWatched} />
          </div>
        ))}
      </div>
      {tab === "History" && entrant && (
        <History challenge={challenge} entrant={entrant} mayWatch={mayWatch} onWatch={setWatched} />
      )}
      {tab === "Board" && (
        <LiveBoard challenge={challenge} self={entrant} onEntrant={entrant ? undefined : setInspected} />
      )}
      {inspected && (
        <Dialog title={inspected.name} onClose={() => setInspected(undefined)}>
          <History challenge={challenge} entrant={inspected.entrant} mayWatch={mayWatch} onWatch={setWatched} />
        </Dialog>
      )}
      {watched && <EntryReplay challenge={challenge} watched={watched} onClose={() => setWatched(undefined)} />}
    </Frame>
  );
}
