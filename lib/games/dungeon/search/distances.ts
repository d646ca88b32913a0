import { type Dungeon, stepsOn, WALL } from "../dungeon.js";

/** Longer than any route. */
export const FAR = 1 << 28;

export const squaresWith = (cells: Uint8Array, bits: number): number[] =>
  [...cells.keys()].filter((square) => (cells[square] as number) & bits);

export const isWall = ({ cells }: Dungeon, square: number): boolean => ((cells[square] ?? WALL) & WALL) !== 0;

/** For every square, the fewest moves to one of the targets. `sourcesOf` gives the squares one move before a square. */
function spread(dungeon: Dungeon, targets: number[], sourcesOf: (square: number) => number[]): Int32Array {
  const distances = new Int32Array(dungeon.cells.length).fill(FAR);
  const queue = targets.slice();
  for (const target of targets) distances[target] = 0;
  for (const square of queue) {
    for (const source of sourcesOf(square)) {
      if (distances[source] !== FAR) continue;
      distances[source] = (distances[square] as number) + 1;
      queue.push(source);
    }
  }
  return distances;
}

/** Steps for the player, if only walls were in the way and portals could be used or passed at will. */
export function walkingDistances(dungeon: Dungeon, targets: number[]): Int32Array {
  const steps = stepsOn(dungeon);
  return spread(dungeon, targets, (square) => {
    const entered = [square, dungeon.partners[square] as number].filter((each) => !isWall(dungeon, each));
    return entered.flatMap((each) => steps.map((step) => each + step));
  });
}

/** Pushes for a lone boulder, in a dungeon without portals. The player may start inside a wall, and push from there. */
export function pushingDistances(dungeon: Dungeon, targets: number[]): Int32Array {
  const steps = stepsOn(dungeon);
  const canStandOn = (square: number) => !isWall(dungeon, square) || square === dungeon.player;
  return spread(dungeon, targets, (square) => {
    const usable = steps.filter(
      (step) => !isWall(dungeon, square) && !isWall(dungeon, square + step) && canStandOn(square + 2 * step),
    );
    return usable.map((step) => square + step);
  });
}
