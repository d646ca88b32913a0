import { defineGame } from "movejudge";

/** Where each move takes the gap, as rows down and columns across. */
const SHIFTS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] } as const;

function slide(size: number, tiles: number[], move: keyof typeof SHIFTS): number[] {
  const gap = tiles.indexOf(0);
  const row = Math.floor(gap / size) + SHIFTS[move][0];
  const column = (gap % size) + SHIFTS[move][1];
  const tile = column >= 0 && column < size ? tiles[row * size + column] : undefined;
  return tile ? tiles.map((each) => (each === tile ? 0 : each || tile)) : tiles;
}

/** How many squares the tiles lie from their homes, in all. */
function distance(size: number, tiles: number[]): number {
  const apart = (a: number, b: number) =>
    Math.abs((a % size) - (b % size)) + Math.abs(Math.floor(a / size) - Math.floor(b / size));
  return tiles.reduce((sum, tile, square) => sum + (tile ? apart(square, tile - 1) : 0), 0);
}

export default defineGame({
  id: "slide",
  moves: ["up", "down", "left", "right"],
  read(json) {
    const tiles = Array.isArray(json.tiles) ? json.tiles.flat().map(Number) : [];
    const size = Math.sqrt(tiles.length);
    if (size > 1 && size % 1 === 0 && tiles.every((_, tile) => tiles.includes(tile))) return { size, tiles };
    throw new Error("tiles must be a square of the numbers from 0, which is the gap, each given once.");
  },
  start: ({ tiles }) => ({ tiles }),
  step: ({ size }, { tiles }, move) => ({ tiles: slide(size, tiles, move) }),
  verdict({ size, tiles: first }, { tiles }) {
    const left = distance(size, tiles);
    return {
      won: left === 0,
      message: left === 0 ? "Solved" : `${left} squares from solved`,
      progress: 1 - left / distance(size, first),
    };
  },
  // The rest is optional.
  help: `Each move takes the gap, drawn as a dot, one square that way. It swaps with the tile there, or stays at the edge.
The order runs from left to right, and from the top row down.`,
  lowerBound: ({ size }, { tiles }) => distance(size, tiles),
  brief: ({ size }) => `Move the gap until the ${size * size - 1} tiles are in order, with the gap last.`,
  draw: ({ size }, { tiles }) =>
    Array.from({ length: size }, (_, row) =>
      tiles
        .slice(row * size, (row + 1) * size)
        .map((tile) => String(tile || "·").padStart(2))
        .join(" "),
    ),
  generate(random, difficulty) {
    let tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];
    const moves = ["up", "down", "left", "right"] as const;
    for (let count = 0; count < 15 * difficulty; count++)
      tiles = slide(3, tiles, moves[Math.floor(random() * 4)] ?? "up");
    return { tiles };
  },
});
