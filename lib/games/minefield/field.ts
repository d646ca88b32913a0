import type { Tile } from "../../engine/picture.js";

export interface Field {
  size: number;
  start: Tile;
  end: Tile;
  mineCount: number;
  /** For each square, as numbered by `squareOf`, 1 if it has a mine. */
  mined: Uint8Array;
  /** The minimum number of moves in a moves file. */
  minMoves: number;
  /** Whether the mines were drawn from the default seed, which anyone can repeat. */
  unseeded: boolean;
  hasSeed: boolean;
  hasWeakSeed: boolean;
}

export const squareOf = (size: number, { x, y }: Tile): number => y * size + x;

export const minesOf = ({ size, mined }: Field): Tile[] =>
  [...mined.keys()]
    .filter((square) => mined[square])
    .map((square) => ({ x: square % size, y: Math.floor(square / size) }));
