import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { RoomMap } from "../../../lib/engine/picture.js";
import { useBox } from "../use-box.js";
import { HALF, PITCH, placesOf, waysOf } from "./floor-plan.js";
import { Marks } from "./marks.js";

/** The limits on the map's scale. Below the minimum, names would be unreadable, so the map scrolls instead. */
const SCALES = { least: 0.85, most: 1.7 };

const ARROWS = ["one-way", "way-out"];
const KINDS = { "way-out": "exit", "one-way": "one way", far: "door to a far room" };

interface Props {
  map: RoomMap;
  /** The rooms that were entered so far. */
  visited?: (number | undefined)[];
  /** The rooms of a second route, and its current room. */
  ghost?: { label: string; trail: (number | undefined)[]; at?: number };
}

export function RoomMapView({ map: { rooms, current, marksIn }, visited, ghost }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const box = useBox(holder);
  // The layout is kept until the player enters a room that it does not show.
  const origin = useRef(current ?? 0);
  const lastPlaces = useRef<ReturnType<typeof placesOf>>(undefined);
  if (current !== undefined && lastPlaces.current?.has(current) === false) origin.current = current;
  const places = useMemo(() => placesOf(rooms, origin.current), [rooms, origin.current]);
  lastPlaces.current = places;
  const ways = useMemo(() => waysOf(rooms, places), [places]);
  const extentOn = (axis: "x" | "y") => {
    const values = Array.from(places.values(), (place) => place[axis] * PITCH);
    return [Math.min(...values) - 0.75 * PITCH, Math.max(...values) - Math.min(...values) + 1.5 * PITCH] as const;
  };
  const [left, width] = extentOn("x");
  const [top, height] = extentOn("y");
  const scale = Math.max(SCALES.least, Math.min(SCALES.most, (box.width - 2) / width, (box.height - 2) / height));
  useLayoutEffect(() => {
    const place = places.get(current ?? -1);
    if (place)
      holder.current?.scrollTo(
        (place.x * PITCH - left) * scale - box.width / 2,
        (place.y * PITCH - top) * scale - box.height / 2,
      );
  }, [current, places, box]);
  const classOf = (room: number) =>
    [
      "place",
      room === current ? "current" : visited?.includes(room) && "visited",
      ghost?.trail.includes(room) && "on-route",
      ghost?.at === room && "ghost",
    ]
      .filter(Boolean)
      .join(" ");

  return (
    <figure class="room-map">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div ref={holder} tabIndex={0}>
        <svg
          viewBox={`${left} ${top} ${width} ${height}`}
          width={width * scale}
          height={height * scale}
          role="img"
          aria-label="A map of the rooms"
        >
          {ARROWS.map((kind) => (
            <marker
              key={kind}
              id={kind}
              class={kind}
              viewBox="0 0 4 4"
              refX="3.4"
              refY="2"
              markerWidth="4"
              markerHeight="4"
              orient="auto"
            >
              <polygon points="0,0 4,2 0,4" />
            </marker>
          ))}
          {ways.map(({ kind, path }, index) => (
            <path key={index} class={kind} d={path} marker-end={ARROWS.includes(kind) ? `url(#${kind})` : undefined} />
          ))}
          {Array.from(places, ([room, { x, y }]) => (
            <g key={room} class={classOf(room)} transform={`translate(${x * PITCH} ${y * PITCH})`}>
              <rect x={-HALF} y={-HALF} width={2 * HALF} height={2 * HALF} rx={room === current ? HALF : 4} />
              <text>{rooms[room]?.name}</text>
              <Marks marks={marksIn(room)} />
            </g>
          ))}
        </svg>
      </div>
      <figcaption class="legend">
        {Object.entries(KINDS).map(
          ([kind, name]) =>
            ways.some((way) => way.kind === kind) && (
              <span key={kind}>
                <b class={kind}>{kind === "far" ? "—" : "→"}</b> {name}
              </span>
            ),
        )}
        {ghost && <span class="ghost-key">{ghost.label}</span>}
        {places.size < rooms.length && <span>{`${places.size} of ${rooms.length} rooms`}</span>}
      </figcaption>
    </figure>
  );
}
