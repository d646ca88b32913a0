import { useMemo, useState } from "preact/hooks";
import type { Picture } from "../../../lib/engine/picture.js";
import { counted } from "../../../lib/text/wording.js";
import { Outcome } from "../../shared/frame.js";
import { Board } from "../board.js";
import { type Marked, marksAt, Sign } from "../controls/marks.js";
import { Room } from "../room.js";
import { RoomMapView } from "../room-map.js";
import type { Timeline } from "../timeline.js";
import { Transcript } from "../transcript.js";

const STORY_TURNS = 100;

interface Props extends Marked {
  position: number;
  ghost?: Timeline;
}

/** How the run stands, and what there is to say of the move. */
export function Verdict({ timeline, mistake, position, ghost, isAbridged }: Props & { isAbridged?: boolean }) {
  const state = timeline.stateAt(position);
  const { won, message } = timeline.level.verdict(state);
  const hasEnded = position === timeline.length;
  const unplayed = hasEnded ? timeline.written - position : 0;
  const instead = ghost && position <= ghost.length && position === mistake && ghost.commandAt(position);
  const notes = [
    position === mistake &&
      (instead ? `A shortest win plays "${instead}" here.` : "No shortest win remains after this move."),
    unplayed > 0 &&
      `${isAbridged ? "Later moves were" : counted(unplayed, "more move was", "more moves were")} not played.`,
    hasEnded && position > 0 && !state.over && "The moves ran out.",
  ];
  return (
    <p class="verdict" role="status">
      {hasEnded ? (
        <>
          <Outcome won={won}>{message}</Outcome> <span class="muted">in {counted(state.steps, "step")}</span>
        </>
      ) : (
        <span class="muted">{position === 0 ? "At the start" : `After ${counted(position, "move")}`}</span>
      )}
      {notes.some(Boolean) && <small>{notes.filter(Boolean).join(" ")}</small>}
    </p>
  );
}

/** It always has its opening, however long it grows. */
function Story({ timeline, position }: Props) {
  const [count, setCount] = useState(STORY_TURNS);
  const turns = timeline.turnsUpTo(position, count);
  const gap = (
    <button type="button" onClick={() => setCount(count * 4)}>
      Show earlier turns
    </button>
  );
  const hasEnded = position > 0 && position === timeline.length && timeline.ending !== "last";
  return (
    <Transcript
      turns={position < count ? turns : [...timeline.opening, ...turns]}
      isMain
      hasEnded={hasEnded}
      gap={gap}
    />
  );
}

/** Draws whatever parts the game's picture has, without knowing the game. */
export function Stage({ picture: { rows, grid, room, map }, ...props }: Props & { picture: Picture }) {
  const { timeline, position, ghost } = props;
  const route = useMemo(
    () =>
      ghost && {
        tiles: grid ? ghost.trailUpTo(ghost.length, Infinity) : [],
        rooms: map ? ghost.roomsUpTo(ghost.length) : [],
      },
    [ghost],
  );
  if (!grid && !room && !rows && !map) return <Story {...props} />;
  const [mark] = marksAt(props, position);
  const ahead = ghost?.pictureAt(Math.min(position, ghost.length));
  return (
    <>
      <div class="scene">
        {rows && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
          <div class="drawings" tabIndex={0}>
            <div class="marked" data-mark={mark}>
              <pre class="drawing">{rows.join("\n")}</pre>
              {mark && <Sign mark={mark} />}
            </div>
            {ahead?.rows && (
              <figure class="ghost-drawing">
                <pre>{ahead.rows.join("\n")}</pre>
                <figcaption class="ghost-key">shortest route</figcaption>
              </figure>
            )}
          </div>
        )}
        {grid && (
          <Board
            fills
            grid={grid}
            mark={mark}
            trail={timeline.trailUpTo(position)}
            ghost={route && { trail: route.tiles, at: ahead?.grid?.player }}
          />
        )}
        {(room || map) && (
          <div class="rooms">
            {room && (
              <div class="marked" data-mark={mark}>
                <Room room={room} />
                {mark && <Sign mark={mark} />}
              </div>
            )}
            {map && (
              <RoomMapView
                map={map}
                visited={timeline.roomsUpTo(position)}
                ghost={route && { trail: route.rooms, at: ahead?.map?.current }}
              />
            )}
          </div>
        )}
      </div>
      <Transcript turns={timeline.turnsUpTo(position, 1)} isMain={false} hasEnded={position === timeline.length} />
    </>
  );
}
