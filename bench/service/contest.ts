// A challenge of any size: ten levels, and an entry on each from every entrant.
import type { File } from "./counted-service.js";

export const LEVELS = 10;

const corridor = (distance: number) => ({
  board: { rows: 2, cols: distance + 1 },
  startingPosition: { tile: "0,0", dir: "East" },
  exitPosition: { tile: `${distance},0` },
  mines: ["0,1"],
});

export const levelFiles = (): File[] =>
  Array.from({ length: LEVELS }, (_, level) => [
    `levels/level${level}.json`,
    Buffer.from(JSON.stringify(corridor(level + 20))),
  ]);

/** Up to 120 moves, of which about two files in three win. */
export function movesOf(entrant: number, level: number): Buffer {
  const draw = Math.imul(entrant * LEVELS + level + 1, 0x9e3779b1) >>> 8;
  return Buffer.from("tttt".repeat(draw % 23) + "m".repeat(draw % 3 === 0 ? level + 10 : level + 20));
}

export function* entryFiles(entries: number): Generator<File> {
  for (let entrant = 0; entrant < entries / LEVELS; entrant++)
    for (let level = 0; level < LEVELS; level++)
      yield [`entries/entrant${entrant}/level${level}.txt`, movesOf(entrant, level)];
}
