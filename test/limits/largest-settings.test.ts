import { expect } from "vitest";
import { at, door, dungeon, maze, minefield, room, turtle, world } from "../support/games/levels.js";
import { filled, MIB, times } from "../support/large-files.js";
import { scored, tooLarge } from "../support/verdicts.js";
import { measured } from "./measure.js";

const NEARLY_ALL = 16 * MIB - 1000;

function largest(name, settings, moves, expected) {
  measured(`16 MiB of ${name}`, async (bench) => {
    const text = settings();

    expect(text.length).toBeGreaterThan(15 * MIB);
    expect(await bench.report(filled(text, " ", "", 16 * MIB).bytes, moves)).toMatchObject(expected);
  });
}

largest(
  "turtle mines",
  () => turtle(2e9, { mines: times(1_480_000, (index) => [index, 1]) }),
  "tm",
  scored("mine-hit", 2),
);

largest(
  "minefield seed",
  () => minefield({ Size: 99, MineCount: 3267, Mines: null, Seed: "s".repeat(NEARLY_ALL) }),
  "llllllllll",
  scored("no-moves-remaining", 10),
);

const ROOMS = 88_000;
largest(
  "navigator rooms",
  () => maze(times(ROOMS, (index) => room({ NORTH: door(index + 1 < ROOMS ? index + 1 : -1) }))),
  "forward\n".repeat(ROOMS),
  scored("escaped", ROOMS),
);

largest(
  "dungeon treasure",
  () => dungeon([at("exit", 1, 0), ...times(470_000, (index) => at("treasure", index & 255, (index >> 8) & 255))]),
  "r",
  scored("goal-met", 1, { state: { treasure: 8 } }),
);

const withLevels = (count) =>
  world({ files: Object.fromEntries(times(count, (index) => [`Levels/${index}/a.txt`, '{"name":"","story":""}'])) });
largest("adventure levels", () => withLevels(300_000), "north", scored("unfinished", 1, { state: { level: "0" } }));

largest(
  "objects in one instruction",
  () => world({ entry: `default${":".repeat(NEARLY_ALL)}` }),
  "north",
  tooLarge("settings", "500,000 times"),
);

largest(
  "talk lines",
  () => world({ section: { talk: times(5_500_000, () => "") } }),
  "north",
  tooLarge("settings", "500,000 texts"),
);
