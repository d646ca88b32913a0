import type { LevelGenerator } from "../../../engine/generate/generated-level.js";
import { below } from "../../../engine/random.js";
import { scriptText } from "../../../formats/script.js";
import { placeExit } from "../../mazes/scripts.js";
import { DIRECTIONS, EXIT } from "../maze.js";
import { GeneratedMaze, lockFor } from "./maze.js";
import { commandsToOpen, modelOf } from "./model.js";
import { PRESETS, type Preset } from "./presets.js";

const SECONDS_PER_COMMAND = 5;
const LIT = { hasLights: true, lit: true };
const LIGHTINGS = [LIT, LIT, { hasLights: true, lit: false }, { hasLights: false, lit: false }];

export const generate: LevelGenerator = (random, difficulty) => {
  const preset = PRESETS[difficulty - 1] as Preset;
  for (;;) {
    const maze = new GeneratedMaze(random, preset);
    if (maze.isCrowded) continue;
    const { sides, exitKey, outerWalls } = maze;
    const facing = below(random, DIRECTIONS.length);
    const leaving = [...commandsToOpen(exitKey), "move forward"];
    const exit = placeExit(random, modelOf(maze, facing), { par: preset.par, places: outerWalls, leaving });
    if (!exit) continue;
    sides[exit.place] = { "@type": "door", nextRoom: EXIT, ...lockFor(exitKey) };
    const rooms = Array.from({ length: maze.roomCount }, (_, room) => ({
      ...(preset.isDark && room > 0 ? LIGHTINGS[below(random, LIGHTINGS.length)] : LIT),
      sides: Object.fromEntries(DIRECTIONS.map((name, side) => [name, sides[room * 4 + side] ?? { "@type": "wall" }])),
    }));
    const start = { gold: 0, location: 0, direction: DIRECTIONS[facing] };
    const settings = { time: preset.minutes, secondsPerCommand: SECONDS_PER_COMMAND, ...start, rooms };
    return { settings: `${JSON.stringify(settings)}\n`, solution: scriptText(exit.script), par: exit.script.length };
  }
};
