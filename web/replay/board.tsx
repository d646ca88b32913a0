import { useState } from "preact/hooks";
import type { Grid, Tile } from "../../lib/engine/picture.js";
import { grouped } from "../../lib/text/wording.js";
import { GridCanvas } from "../shared/grid-canvas.js";

/** How many tiles across may be in sight. */
const SPANS = [12, 24, 48, 100];

/** The view moves in jumps of a quarter of its size, which is calmer than following every step. */
function stretchAround(player: number, length: number, span: number): [first: number, count: number] {
  const count = Math.min(length, span);
  const jump = Math.max(1, count >> 2);
  const first = Math.round(player / jump) * jump - Math.floor(count / 2);
  return [Math.max(0, Math.min(first, length - count)), count];
}

export function Board({ grid, trail }: { grid: Grid; trail: Tile[] }) {
  const longest = Math.max(grid.width, grid.height);
  const [zoom, setZoom] = useState(longest > 24 && longest <= 48 ? 2 : 1);
  const span = SPANS[zoom] as number;
  const [x, width] = stretchAround(grid.player.x, grid.width, span);
  const [y, height] = stretchAround(grid.player.y, grid.height, span);
  const size = `${grouped(grid.width)} by ${grouped(grid.height)}`;
  return (
    <>
      <GridCanvas
        scene={{ grid, area: { x, y, width, height }, trail }}
        label={`A board of ${size}, with the player at ${grid.player.x}, ${grid.player.y}`}
      />
      {longest > (SPANS[0] as number) && (
        <div class="zoom">
          <span class="muted">{longest > span ? `Showing ${width} by ${height} of ${size}` : size}</span>
          <button
            type="button"
            aria-label="Zoom out"
            disabled={zoom === SPANS.length - 1 || span >= longest}
            onClick={() => setZoom(zoom + 1)}
          >
            −
          </button>
          <button type="button" aria-label="Zoom in" disabled={zoom === 0} onClick={() => setZoom(zoom - 1)}>
            +
          </button>
        </div>
      )}
    </>
  );
}
