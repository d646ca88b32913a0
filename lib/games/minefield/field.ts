import type { Tile } from "../../engine/picture.js";

export interface Field {
  size: number;
  start: Tile;
  end: Tile;
  mineCount: number;
  /** 1 for a mine, by `squareOf`. */
  mined: Uint8Array;
  /** A moves file must hold this many. */
  minMoves: number;
  /** Whether the mines were drawn from the default seed, which anyone can repeat. */
  unseeded: boolean;
}

export const squareOf = (size: number, { x, y }: Tile): number => y * size + x;

export const shown = ({ x, y }: Tile): string => `(${x}, ${y})`;
