import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Grid, Tile } from "../../../lib/engine/picture.js";
import { grouped } from "../../../lib/text/wording.js";
import { useBox } from "../use-box.js";
import { Canvas, defaultBox, Legend } from "./canvas.js";
import { Overview } from "./overview.js";
import { piecesOf } from "./pieces.js";
import { isIn, layoutOf, MARKERS, type Scene } from "./scene.js";
import { areaFor, middleOf, zoomsFor } from "./viewport.js";

interface Props extends Pick<Scene, "ghost" | "marker"> {
  grid: Grid;
  trail: Tile[];
  /** Whether the board takes its parent's height. */
  fills?: boolean;
}

export function Board({ grid, trail, ghost, marker, fills }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const measured = useBox(holder);
  const box = fills ? measured : defaultBox(measured);
  const { zooms, initial } = zoomsFor(grid, box);
  const [chosen, setZoom] = useState(-1);
  const zoom = zooms.includes(chosen) ? chosen : initial;
  const [middle, pan] = useState<Tile>();
  const area = areaFor(grid, box, zoom, middle);
  const scene = { grid, area, trail, ghost, marker };
  const pieces = piecesOf(scene);
  const isPart = box.width > 0 && (area.width < grid.width || area.height < grid.height);
  const { x, y } = grid.player;
  useLayoutEffect(() => {
    if (!isIn(area, grid.player)) pan(undefined);
  }, [x, y, marker]);

  const grip = useRef<{ pointer: Tile; middle: Tile }>(undefined);
  const take = (event: PointerEvent) => {
    if (!isPart) return;
    holder.current?.setPointerCapture(event.pointerId);
    grip.current = { pointer: { x: event.clientX, y: event.clientY }, middle: middleOf(area) };
  };
  const drag = ({ clientX, clientY, pointerId }: PointerEvent) => {
    if (!grip.current || !holder.current?.hasPointerCapture(pointerId)) return;
    const { pointer, middle } = grip.current;
    const { tile } = layoutOf(area, box);
    pan({
      x: middle.x + (pointer.x - clientX) / tile,
      y: middle.y + (pointer.y - clientY) / (grid.yUp ? -tile : tile),
    });
  };
  const zoomButton = (name: string, sign: string, to = -1) => (
    <button type="button" aria-label={name} title={name} disabled={to < 0} onClick={() => setZoom(to)}>
      {sign}
    </button>
  );

  const size = `${grouped(grid.width)} by ${grouped(grid.height)}`;
  const label = `A board of ${size}, with the player at ${x}, ${y}${marker ? ` (${MARKERS[marker].name})` : ""}`;
  return (
    <div class={fills ? "grid fills" : "grid"}>
      <div class={isPart ? "board part" : "board"} ref={holder} onPointerDown={take} onPointerMove={drag}>
        <Canvas scene={scene} pieces={pieces} box={box} label={label} />
        {isPart && <Overview grid={grid} area={area} onPan={pan} />}
      </div>
      <Legend pieces={pieces}>{ghost && <li class="ghost-key">{ghost.label}</li>}</Legend>
      {/* By the board's size and not the box's, since these buttons take from the box. */}
      {Math.max(grid.width, grid.height) > 12 && (
        <div class="zoom">
          <span class="muted">{isPart ? `Showing ${area.width} by ${area.height} of ${size}` : size}</span>
          {isPart && middle && (
            <button type="button" onClick={() => pan(undefined)}>
              Follow
            </button>
          )}
          {zoomButton("Zoom out", "−", zooms[zooms.indexOf(zoom) - 1])}
          {zoomButton("Zoom in", "+", zooms[zooms.indexOf(zoom) + 1])}
        </div>
      )}
    </div>
  );
}
