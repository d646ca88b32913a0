import { expect } from "vitest";
import { at, chest, door, dungeon, maze, room, turtle } from "../support/games/levels.js";
import { MIB, times } from "../support/large-files.js";
import { measured } from "./measure.js";

function solving(name, settings, expected) {
  measured(name, async (bench) => {
    bench.write({ settings: settings() });

    expect(JSON.parse((await bench.movejudge("solve", "settings", "--json")).stdout)).toMatchObject(expected);
  });
}

solving(
  "crossing a board of two billion squared",
  () => turtle(2e9, { exitPosition: { tile: "1999999999,1999999999" } }),
  {
    result: "unknown",
  },
);

solving(
  "a dungeon with 32,640 exits",
  () => dungeon(times(255 * 128, (index) => at("exit", 1 + (index % 255), 1 + 2 * Math.floor(index / 255)))),
  { result: "solved", steps: 2 },
);

solving(
  "a maze whose states hold a name of 8 MiB",
  () => {
    const prices = Object.fromEntries(times(20, (index) => [`${index} key`, 0]));
    const seller = { "@type": "seller", prices: { ...prices, "gold key": 1 } };
    const exit = door(-1, { unlocked: false, open: false, key: "gold key" });
    return maze([room({ NORTH: chest([`${"a".repeat(8 * MIB)} key`]), EAST: seller, SOUTH: exit })]);
  },
  { result: "unsolvable" },
);
