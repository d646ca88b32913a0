import { expect, it } from "vitest";
import { loadLevel } from "../../../lib/engine/load.js";
import { GAMES } from "../../../lib/games/index.js";

function levelOf(entities, goal = "exit") {
  const settings = {
    width: 9,
    height: 3,
    "goal-condition": { goal },
    entities: [{ type: "player", x: 0, y: 0 }, ...entities],
  };
  return loadLevel(Buffer.from(JSON.stringify(settings)), GAMES).level;
}

it.each([
  [
    ["door1", "door2"],
    ["1", "2"],
    ["orange", "blue"],
  ],
  [
    ["7", "12"],
    ["7", "12"],
    ["blue", "orange"],
  ],
  [
    ["red", "blue", "cellar"],
    ["red", "blu", "cel"],
    ["red", "blue", "orange"],
  ],
  [
    ["gateNorth", "gateSouth"],
    ["Nor", "Sou"],
    ["orange", "blue"],
  ],
  [
    ["a-long-door", "a-short-door"],
    ["1", "2"],
    ["orange", "blue"],
  ],
])("the keys and doors %j are told apart as %j, in %j", (ids, badges, hues) => {
  const pairs = ids.flatMap((id, x) => [
    { type: "key", id, x, y: 1 },
    { type: "door", id, x, y: 2 },
  ]);
  const level = levelOf([...pairs, { type: "exit", x: 8, y: 0 }]);
  const { grid } = level.picture(level.start());

  for (const y of [1, 2])
    expect(ids.map((_, x) => grid.spritesAt(x, y)[0])).toMatchObject(
      ids.map((_, x) => ({ badge: badges[x], hue: hues[x] })),
    );
});

it("a blast that takes the last enemy and the player is drawn, and meets no goal", () => {
  const level = levelOf(
    [
      { type: "bomb", x: 1, y: 0 },
      { type: "enemy", x: 8, y: 0 },
    ],
    "enemies",
  );
  const state = level.start();
  let before = state;

  for (const name of ["right", "wait", "bomb", "left", "wait", "wait", "wait"]) {
    before = level.clone(state);
    level.step(state, level.moveNames.indexOf(name));
  }

  const { grid, goal } = level.picture(state, before);
  expect(level.verdict(state)).toMatchObject({ outcome: "killed-by-bomb", state: { enemiesLeft: 0 } });
  expect(goal.met).toBe(false);
  expect([0, 1, 2, 3].map((x) => grid.spritesAt(x, 0).map(({ name }) => name))).toEqual([
    ["blast", "player"],
    ["blast"],
    ["blast"],
    [],
  ]);
});
