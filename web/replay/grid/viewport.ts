// Chooses the zoom and the visible part of a board.
import type { Grid, Tile } from "../../../lib/engine/picture.js";
import type { Box } from "../use-box.js";
import { type Area, guttersFor, layoutOf, wholeOf } from "./scene.js";

/** The zoom levels, in pixels a tile. */
const ZOOMS = [4, 8, 14, 24, 44];
const DEFAULT_ZOOM = 24;
/** The smallest tile, in pixels, at which a board is shown whole by default. */
const MIN_LEGIBLE_TILE = 11;
const WHOLE = 0;

/** The zoom levels that make a difference for this board, the widest first, and the default one. */
export function zoomsFor(grid: Grid, box: Box): { zooms: number[]; initial: number } {
  const { tile } = layoutOf(wholeOf(grid), box);
  const closer = ZOOMS.filter((zoom) => zoom > tile * 1.25);
  return { zooms: tile >= 3 ? [WHOLE, ...closer] : closer, initial: tile >= MIN_LEGIBLE_TILE ? WHOLE : DEFAULT_ZOOM };
}

/**
 * The visible area around `middle`, or else around the player. It follows the player in jumps of a quarter view, which
 * is calmer than at each step.
 */
export function areaFor(grid: Grid, box: Box, zoom: number, middle?: Tile): Area {
  if (zoom === WHOLE) return wholeOf(grid);
  const gutters = guttersFor(grid.height);
  const extentOn = (axis: "x" | "y", length: number, pixels: number) => {
    const count = Math.max(1, Math.min(length, Math.floor((pixels - 2 * Math.max(gutters[axis], zoom * 0.7)) / zoom)));
    const jump = Math.max(1, count >> 2);
    const first = Math.round(middle?.[axis] ?? Math.round(grid.player[axis] / jump) * jump) - (count >> 1);
    return [Math.max(0, Math.min(first, length - count)), count] as const;
  };
  const [x, width] = extentOn("x", grid.width, box.width);
  const [y, height] = extentOn("y", grid.height, box.height);
  return { x, y, width, height };
}

export const middleOf = ({ x, y, width, height }: Area): Tile => ({ x: x + (width >> 1), y: y + (height >> 1) });
