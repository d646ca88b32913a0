import { describe, expect, it } from "vitest";
import { generate } from "../../lib/index.js";

/** `ENTRANTS=2000` makes the long run. */
const LEVELS = Number(process.env.ENTRANTS ?? 40);

const turtleTile = (text) => text.split(",").map(Number);
const minefieldTile = ({ XCoordinate, YCoordinate }) => [XCoordinate, YCoordinate];

const READERS = {
  turtle: ({ board, startingPosition, exitPosition, mines }) => ({
    size: board.rows,
    tiles: [startingPosition.tile, exitPosition.tile, ...mines].map(turtleTile),
  }),
  minefield: ({ Size, StartPosition, EndPosition, Mines }) => ({
    size: Size,
    tiles: [StartPosition, EndPosition, ...Mines].map(minefieldTile),
  }),
};

/** Whether any walker arrives who keeps off mines and their own trail, and otherwise steps nearest to the goal. */
function yieldsToStraightWalk({ size, tiles: [start, goal, ...mines] }) {
  const mined = new Set(mines.map(String));
  const distance = ([x, y]) => Math.abs(x - goal[0]) + Math.abs(y - goal[1]);
  const arrives = ([x, y], trail) => {
    const open = [-1, 1]
      .flatMap((step) => [
        [x + step, y],
        [x, y + step],
      ])
      .filter((tile) => tile.every((part) => part >= 0 && part < size))
      .filter((tile) => !mined.has(`${tile}`) && !trail.includes(`${tile}`));
    const least = Math.min(...open.map(distance));
    return least === 0 || open.some((tile) => distance(tile) === least && arrives(tile, [...trail, `${[x, y]}`]));
  };
  return arrives(start, []);
}

describe.each(Object.keys(READERS))("a generated maze of %s", { timeout: LEVELS * 500 }, (game) => {
  const straightWins = (difficulty) =>
    Array.from({ length: LEVELS }, (_, seed) => generate({ game, difficulty, seed: `${seed}` })).filter(
      ({ settings }) => yieldsToStraightWalk(READERS[game](JSON.parse(settings))),
    ).length;

  it("mostly yields to walking straight at the goal at difficulty 1", () => {
    expect(straightWins(1)).toBeGreaterThan(LEVELS / 2);
  });

  it.each([3, 4, 5, 6, 7, 8, 9, 10])("never does at difficulty %i", (difficulty) => {
    expect(straightWins(difficulty)).toBe(0);
  });
});
