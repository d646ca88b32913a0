import type { ComponentChildren } from "preact";
import { useErrorBoundary, useMemo } from "preact/hooks";
import { rewordedVerdict } from "../../../lib/engine/controls.js";
import type { Level } from "../../../lib/engine/game.js";
import { loadLevel } from "../../../lib/engine/load.js";
import { resultText } from "../../../lib/engine/objective.js";
import { counted } from "../../../lib/text/wording.js";
import { ErrorView, Loading } from "../../online/error-view.js";
import { useLoaded } from "../../online/use-loaded.js";
import { GoalTree } from "../../replay/goal-tree.js";
import { Board } from "../../replay/grid/board.js";
import { MarkList } from "../../replay/rooms/marks.js";
import { Room } from "../../replay/rooms/room.js";
import { RoomMapView } from "../../replay/rooms/room-map.js";
import { Transcript } from "../../replay/transcript.js";
import { Dialog } from "../../shared/dialog.js";
import { Card, Facts, Outcome } from "../../shared/frame.js";
import { PAGE_GAMES } from "../../shared/games.js";
import { ProblemList } from "../../shared/problems.js";
import { persisted, useDraft } from "../persisted.js";
import { type Action, playActions } from "./by-hand.js";
import { PlayControls } from "./play-controls.js";
import { TaskView } from "./task-view.js";

const STORY_TURNS = 30;

interface Props {
  /** The name under which the moves played so far are kept. */
  storageName: string[];
  sendLabel?: string;
  par?: number;
  /** Says why the moves cannot be sent. */
  notice?: ComponentChildren;
  onSend?(moves: string): void;
}

function Play({ level, storageName, par, sendLabel = "Send these moves", notice, onSend }: Props & { level: Level }) {
  const [actions, setActions, latest] = useDraft<Action[]>("the moves that you played", ...storageName);
  const { state, moves, trail, turns, verdict, picture } = useMemo(() => playActions(level, actions ?? []), [actions]);
  const { facts, rows, grid, room, map, goal } = picture;
  const isStory = !grid && !room && !rows;
  const act = (action: Action) => {
    if (!state.over) setActions([...(latest() ?? []), action]);
  };
  const undo = () => setActions(latest()?.slice(0, -1));
  const surrender = level.controls.buttons?.(state).find(({ givesUp }) => givesUp);
  const { rules } = useMemo(() => level.task(false), [level]);
  const isFresh = moves.length === 0;
  return (
    <div class="play">
      <Card>
        <p class="verdict" role="status">
          {(state.over || verdict.won) && (
            <Outcome won={verdict.won}>{rewordedVerdict(level.controls, verdict.message)}</Outcome>
          )}{" "}
          <span class="muted">
            {state.over || verdict.won
              ? resultText({ ...verdict, steps: state.steps })
              : `${counted(state.steps, "step")} so far`}
            {par !== undefined && `, par ${par}`}
            {level.objective && verdict.won && !state.over && ". You may play on."}
          </span>
        </p>
        {rows && <pre class="drawing">{rows.join("\n")}</pre>}
        {grid && <Board grid={grid} trail={trail} />}
        {room && (
          <div class="rooms">
            <Room room={room} />
          </div>
        )}
        {!grid && turns.length > 0 && <Transcript turns={turns.slice(isStory ? -STORY_TURNS : -1)} isMain={isStory} />}
      </Card>
      <aside>
        <Card>
          <PlayControls level={level} state={state} onAct={act} onUndo={undo} />
          <div class="actions">
            <button type="button" aria-disabled={isFresh} onClick={undo}>
              Undo
            </button>
            <button type="button" aria-disabled={isFresh} onClick={() => setActions(undefined)}>
              Start again
            </button>
            {onSend && (
              <button
                type="button"
                class={verdict.won ? "primary" : undefined}
                disabled={isFresh}
                onClick={() => onSend(level.writeMoves(moves, state.over))}
              >
                {sendLabel}
              </button>
            )}
          </div>
          {notice}
          <p class="muted">
            {level.controls.arrow && "The arrow keys move, and Backspace undoes. "}Playing uses no attempt.
          </p>
        </Card>
        <Card title="Now">
          <Facts facts={{ Goal: goal ? undefined : level.brief.Goal, ...facts }} />
          {goal && <GoalTree goals={[goal]} />}
          {rules && <TaskView label="Rules" text={rules} />}
          {surrender && !state.over && (
            <div class="actions">
              <button type="button" onClick={() => act(surrender.line)}>
                Give up
              </button>
              <span class="muted">Ends the run without a win.</span>
            </div>
          )}
        </Card>
      </aside>
      {/* Last, so that on a phone the room and the controls are in sight together. */}
      {map && (
        <Card title="Map">
          <div class="rooms">
            <RoomMapView map={map} />
          </div>
          <MarkList map={map} />
        </Card>
      )}
    </div>
  );
}

type DialogProps = Props & { title: string; fetchSettings(): Promise<Uint8Array>; onClose(): void };

/** Plays a level with the engine that will score it. */
export function PlayDialog({ title, fetchSettings, onSend, onClose, ...props }: DialogProps) {
  const { value, error } = useLoaded(async () => loadLevel(await fetchSettings(), PAGE_GAMES), []);
  // If a plug-in throws on an action, that action is dropped, or it would fail again each time the dialog opens.
  const [failure] = useErrorBoundary(() => {
    const played = persisted<Action[]>(...props.storageName);
    played.set(played.get()?.slice(0, -1));
  });
  const send = (moves: string) => {
    onClose();
    onSend?.(moves);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      {value ? <ErrorView error={failure} /> : <Loading error={error} />}
      {value?.level && !failure && <Play level={value.level} {...props} onSend={onSend && send} />}
      {value && !value.level && <ProblemList problems={value.problems} />}
    </Dialog>
  );
}
