import { useMemo, useState } from "preact/hooks";
import { bestWord } from "../../../lib/engine/objective.js";
import type { Picture } from "../../../lib/engine/picture.js";
import { type Marked, markersAt, Sign } from "../controls/markers.js";
import { Board } from "../grid/board.js";
import { Room } from "../rooms/room.js";
import { RoomMapView } from "../rooms/room-map.js";
import type { Timeline } from "../timeline.js";
import { Transcript } from "../transcript.js";

const STORY_TURNS = 100;

interface Props extends Marked {
  position: number;
  ghost?: Timeline;
}

/** The transcript of a game with no picture. It shows the opening and the latest turns. */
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
  const [marker] = markersAt(props, position);
  const label = `${bestWord(timeline.level.objective)} route`;
  const ahead = ghost?.pictureAt(Math.min(position, ghost.length));
  return (
    <>
      <div class="scene">
        {rows && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
          <div class="drawings" tabIndex={0}>
            <div class="marked" data-marker={marker}>
              <pre class="drawing">{rows.join("\n")}</pre>
              {marker && <Sign marker={marker} />}
            </div>
            {ahead?.rows && (
              <figure class="ghost-drawing">
                <pre>{ahead.rows.join("\n")}</pre>
                <figcaption class="ghost-key">{label}</figcaption>
              </figure>
            )}
          </div>
        )}
        {grid && (
          <Board
            fills
            grid={grid}
            marker={marker}
            trail={timeline.trailUpTo(position)}
            ghost={route && { label, trail: route.tiles, at: ahead?.grid?.player }}
          />
        )}
        {(room || map) && (
          <div class="rooms">
            {room && (
              <div class="marked" data-marker={marker}>
                <Room room={room} />
                {marker && <Sign marker={marker} />}
              </div>
            )}
            {map && (
              <RoomMapView
                map={map}
                visited={timeline.roomsUpTo(position)}
                ghost={route && { label, trail: route.rooms, at: ahead?.map?.current }}
              />
            )}
          </div>
        )}
      </div>
      <Transcript turns={timeline.turnsUpTo(position, 1)} isMain={false} hasEnded={position === timeline.length} />
    </>
  );
}
