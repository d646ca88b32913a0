import type { Search } from "../../engine/game.js";
import { type Field, squareOf } from "./field.js";
import type { Walker } from "./rules.js";

export function search({ size, end }: Field): Partial<Search<Walker, number>> {
  return {
    key: (walker) => squareOf(size, walker),
    lowerBound: ({ x, y }) => Math.abs(end.x - x) + Math.abs(end.y - y),
    weight: 0,
  };
}
