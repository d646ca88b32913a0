import type { Tile } from "../../engine/picture.js";
import type { Field } from "./field.js";

const written = ({ x, y }: Tile) => ({ XCoordinate: x, YCoordinate: y });

/** Settings that list the mines, and so need no seed. */
export function writeField(
  { size, minMoves, start, end }: Pick<Field, "size" | "minMoves" | "start" | "end">,
  mines: Tile[],
): string {
  const settings = {
    Size: size,
    MineCount: mines.length,
    MinMoves: minMoves,
    StartPosition: written(start),
    EndPosition: written(end),
    Mines: mines.map(written),
  };
  return `${JSON.stringify(settings)}\n`;
}
