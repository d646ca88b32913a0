import type { Grid, Tile } from "../../../lib/engine/picture.js";
import type { Box } from "../use-box.js";

/** The tiles that are drawn. */
export interface Area extends Tile {
  width: number;
  height: number;
}

/** The markers that a move can have. Each has a sign, so that colour is never all that tells them apart. */
export const MARKERS = {
  won: { sign: "✓", colour: "goal", name: "winning move" },
  fatal: { sign: "✗", colour: "danger", name: "fatal move" },
  last: { sign: "■", colour: "muted", name: "last move" },
  mistake: { sign: "?", colour: "item", name: "first mistake" },
  refused: { sign: "!", colour: "danger", name: "refused" },
};

export type Marker = keyof typeof MARKERS;

export interface Scene {
  grid: Grid;
  area: Area;
  /** The tiles walked so far, the latest last. */
  trail: Tile[];
  /** A second route to compare with, and its current tile. */
  ghost?: { label: string; trail: Tile[]; at?: Tile };
  /** The marker of the last move, which is drawn on the player. */
  marker?: Marker;
}

export const isIn = (area: Area, { x, y }: Tile): boolean =>
  x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;

export const wholeOf = ({ width, height }: Grid): Area => ({ x: 0, y: 0, width, height });

/** In pixels, the room that the axes' numbers take beside the board and above it. */
export const guttersFor = (lastRow: number) => ({ x: 12 + 7 * String(lastRow).length, y: 18 });

/** The margin around the board, in tiles, which leaves room for a player who fell off. */
const MARGIN_TILES = 0.7;
const LARGEST_TILE = 72;

/** How large a tile is drawn, and the margins, in pixels. */
export function layoutOf(area: Area, box: Box) {
  const gutters = guttersFor(area.y + area.height);
  const fit = (pixels: number, tiles: number, gutter: number) =>
    Math.min(pixels / (tiles + 2 * MARGIN_TILES), (pixels - 2 * gutter) / tiles);
  const fitting = Math.min(fit(box.width, area.width, gutters.x), fit(box.height, area.height, gutters.y));
  const tile = Math.max(1, Math.floor(Math.min(LARGEST_TILE, fitting)));
  const marginOf = (gutter: number) => Math.floor(Math.max(MARGIN_TILES * tile, gutter));
  return { tile, left: marginOf(gutters.x), top: marginOf(gutters.y) };
}
