import { type Picture, type Sprite, tileText } from "../../engine/picture.js";
import { EXIT, MINE, PLAYER } from "../sprites.js";
import { type Field, squareOf } from "./field.js";
import type { Walker } from "./rules.js";

export function picture({ size, end, mined }: Field, walker: Walker): Picture {
  const spritesAt = (x: number, y: number): Sprite[] => [
    ...(mined[squareOf(size, { x, y })] ? [MINE] : []),
    ...(x === end.x && y === end.y ? [{ ...EXIT, name: "end" }] : []),
    ...(x === walker.x && y === walker.y ? [PLAYER] : []),
  ];
  return {
    facts: { Position: tileText(walker) },
    grid: { width: size, height: size, yUp: true, player: { x: walker.x, y: walker.y }, spritesAt },
  };
}
