import { expect } from "vitest";
import { at, chest, door, dungeon, maze, room, turtle, world } from "../support/games/levels.js";
import { MIB, times } from "../support/large-files.js";
import { OVER_BUDGET, scored } from "../support/verdicts.js";
import { measured } from "./measure.js";

const costly = (name, files, expected) =>
  measured(name, async (bench) => expect(await bench.report(...files())).toMatchObject(expected));

// Minefield has no entry here: its largest moves file is also its costliest.

costly(
  "134 million turtle turns on a tile that always needs a look-up",
  () => {
    // As many mines as still cost one unit a move. One of them shares its slot of the filter with the start.
    const mines = times(4096, (index) => [index, 40_000]);
    const slotOf = (x, y) => Math.imul(Math.imul(x, 40_503) ^ y, 0x9e3779b1) >>> 14;
    const taken = new Set(mines.map(([x, y]) => slotOf(x, y)));
    const x = times(10_000, (index) => 1e9 + index).find((each) => taken.has(slotOf(each, 1e9)));
    return [turtle(2e9, { startingPosition: { tile: [x, 1e9], dir: "East" }, mines }), Buffer.alloc(128 * MIB, "t")];
  },
  scored("still-in-danger", 128 * MIB),
);

costly(
  "33 million turtle moves among a million mines",
  () => {
    const mines = times(1_000_000, (index) => [index, 9]);
    const startingPosition = { tile: "1000000000,1000000000", dir: "East" };
    return [turtle(2e9, { startingPosition, mines }), "m".repeat(33_333_333)];
  },
  scored("still-in-danger", 33_333_333, { state: { x: 1_033_333_333 } }),
);

costly(
  "5 million different navigator commands",
  () => [maze(), `${times(4_999_999, (index) => `use Ā\t${index} KEY\n`).join("")}backward`],
  scored("escaped", 5_000_000),
);

costly(
  "994 enemies against a million moves",
  () => {
    const enemies = times(994, (index) => at("enemy", index % 256, 2 + (index >> 8)));
    return [dungeon([at("wall", 1, 0), at("wall", 0, 1), ...enemies]), "1000000w"];
  },
  scored("goal-not-met", 1_000_000, { state: { enemiesLeft: 994 } }),
);

costly(
  "10,000 adventure commands of 600 instructions",
  () => [world({ entry: times(600, () => "change:a:Changed.").join("/") }), `${"use a\n".repeat(9999)}north`],
  scored("completed", 10_000),
);

costly(
  "one adventure command that tells a long story 400,000 times",
  () => [world({ entry: "return_story/".repeat(400_000), start: { story: "<1>".repeat(3_000_000) } }), "use a"],
  OVER_BUDGET,
);

const LONG = "a".repeat(7 * MIB);

costly(
  "a door and a key with ids of 7 MiB",
  () => [dungeon([at("key", 1, 0, `${LONG}b`), at("door", 2, 0, `${LONG}c`)]), "1000000r"],
  OVER_BUDGET,
);

costly(
  "a chest with names of 7 MiB",
  () => [maze([room({ NORTH: chest([`${LONG} key`, `${LONG} key`]) })]), "check\nreload\n".repeat(1_000_000)],
  OVER_BUDGET,
);

costly(
  "a room with a name of 7 MiB",
  () => {
    const entry = times(1000, () => "talk:1").join("/");
    const section = { talk: [`move_room:${LONG}:`], use: [`${entry}/move_room:Base_Room`] };
    return [
      world({ section, files: { "Levels/start_level/far.txt": { name: LONG, story: "" } } }),
      "use a\n".repeat(10_000),
    ];
  },
  OVER_BUDGET,
);

measured("a lock with a name of 7 MiB", async (bench) => {
  const locked = door(-1, { unlocked: false, open: false, key: `${LONG} key` });
  const report = await bench.report(maze([room({ NORTH: locked })]), "open\n".repeat(30));

  expect(report).toMatchObject(scored("still-inside", 30));
  expect(JSON.stringify(report).length).toBeLessThan(20_000);
});
