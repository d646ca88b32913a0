import { useMemo, useState } from "preact/hooks";
import type { Run } from "../../lib/engine/run.js";
import { counted, grouped } from "../../lib/text/wording.js";
import { Card, Facts, Outcome } from "../shared/frame.js";
import { ProblemList } from "../shared/problems.js";
import { Board } from "./board.js";
import { GoalTree } from "./goal-tree.js";
import { LongList } from "./long-list.js";
import type { Loaded, Recording } from "./recording.js";
import { Room } from "./room.js";
import { RoomMapView } from "./room-map.js";
import { Timeline } from "./timeline.js";
import { Transcript } from "./transcript.js";
import { Transport, useKeys } from "./transport.js";

const TRAIL_MOVES = 2000;
const STORY_TURNS = 30;

export interface Moment {
  run: number;
  position: number;
}

/** Draws whatever parts the game's picture has, without knowing the game. */
function Player({ recording, start = { run: 0, position: 0 } }: { recording: Recording; start?: Moment }) {
  const { runs, level } = recording;
  const [{ run, position }, setMoment] = useState(start);
  const mistake = recording.mistakes?.get(run);
  const timeline = useMemo(() => new Timeline(recording, run), [recording, run]);
  const state = timeline.stateAt(position);
  const { facts, rows, grid, room, map, goal } = level.picture(state);
  const isStory = !grid && !room && !rows;
  const { won, message } = level.verdict(state);
  const seek = (move: (position: number) => number) =>
    setMoment((now) =>
      now.run === run ? { run, position: Math.max(0, Math.min(move(now.position), timeline.length)) } : now,
    );
  useKeys((key) => {
    const step = runs.length > 1 ? { ArrowUp: -1, ArrowDown: 1 }[key] : undefined;
    if (step) setMoment((now) => (runs[now.run + step] ? { run: now.run + step, position: 0 } : now));
    return step !== undefined;
  });
  const runRow = (index: number, { won, message } = runs[index] as Run) => (
    <>
      <span class="number">{grouped(index + 1)}</span>
      <Outcome won={won}>{message}</Outcome>
    </>
  );
  const moveRow = (index: number) => (
    <>
      <span class="number">{grouped(index)}</span>
      {index === 0 ? <span class="muted">start</span> : <code>{timeline.commandAt(index)}</code>}
      {index === mistake && <span class="tag warning">first mistake</span>}
    </>
  );

  return (
    <div class="replay">
      <Card>
        <p class="verdict" role="status">
          {position < timeline.length ? (
            <span class="muted">{position === 0 ? "At the start" : `After ${counted(position, "move")}`}</span>
          ) : (
            <>
              <Outcome won={won}>{message}</Outcome> <span class="muted">in {counted(state.steps, "step")}</span>
            </>
          )}
          {position === mistake && <span class="tag warning">No shortest win remains after this move</span>}
        </p>
        {rows && <pre class="drawing">{rows.join("\n")}</pre>}
        {grid && <Board grid={grid} trail={timeline.trailUpTo(position, TRAIL_MOVES)} />}
        {(room || map) && (
          <div class="rooms">
            {room && <Room room={room} />}
            {map && <RoomMapView map={map} />}
          </div>
        )}
        {isStory && <Transcript turns={timeline.turnsUpTo(position, STORY_TURNS)} isMain />}
        <Transport key={run} position={position} length={timeline.length} startsSlow={!grid} onSeek={seek} />
        {!isStory && <Transcript turns={timeline.turnsUpTo(position, 1)} isMain={false} />}
      </Card>
      <aside>
        {runs.length > 1 && (
          <Card title={`${grouped(runs.length)} runs`}>
            <LongList
              label="Runs"
              count={runs.length}
              current={run}
              onPick={(run) => setMoment({ run, position: 0 })}
              row={runRow}
            />
          </Card>
        )}
        <Card title="Now">
          <Facts facts={facts} />
          {goal && <GoalTree goals={[goal]} />}
        </Card>
        <Card title="Moves">
          <LongList
            label="Moves"
            count={timeline.length + 1}
            current={position}
            onPick={(index) => seek(() => index)}
            row={moveRow}
          />
        </Card>
        <p class="keys muted">
          <kbd>Space</kbd> play <kbd>←</kbd>
          <kbd>→</kbd> step <kbd>Home</kbd>
          <kbd>End</kbd> jump
          {runs.length > 1 && (
            <>
              {" "}
              <kbd>↑</kbd>
              <kbd>↓</kbd> run
            </>
          )}
        </p>
      </aside>
    </div>
  );
}

/** Give it a new `key` for each recording. */
export function Replay({ loaded: { recording, problems }, start }: { loaded: Loaded; start?: Moment }) {
  return (
    <>
      {recording && <Player recording={recording} start={start} />}
      {problems.length > 0 && (
        <Card title={recording ? "Warnings" : "This cannot be played until these are mended"}>
          <ProblemList problems={problems} />
        </Card>
      )}
    </>
  );
}
