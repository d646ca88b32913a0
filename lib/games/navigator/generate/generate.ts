import type { Generator } from "../../../engine/generate/draft.js";
import { below } from "../../../engine/random.js";
import { scriptText } from "../../../formats/script.js";
import { placeExit } from "../../mazes/scripts.js";
import { DIRECTIONS, EXIT } from "../maze.js";
import { House, lockFor } from "./house.js";
import { commandsToOpen, modelOf } from "./model.js";
import { PLANS, type Plan } from "./plans.js";

const SECONDS_PER_COMMAND = 5;
const LIT = { hasLights: true, lit: true };
const LIGHTINGS = [LIT, LIT, { hasLights: true, lit: false }, { hasLights: false, lit: false }];

export const generate: Generator = (random, difficulty) => {
  const plan = PLANS[difficulty - 1] as Plan;
  for (;;) {
    const house = new House(random, plan);
    if (house.isCrowded) continue;
    const { fittings, exitKey, outerWalls } = house;
    const facing = below(random, DIRECTIONS.length);
    const leaving = [...commandsToOpen(exitKey), "move forward"];
    const exit = placeExit(random, modelOf(house, facing), { par: plan.par, places: outerWalls, leaving });
    if (!exit) continue;
    fittings[exit.place] = { "@type": "door", nextRoom: EXIT, ...lockFor(exitKey) };
    const rooms = Array.from({ length: house.roomCount }, (_, room) => ({
      ...(plan.isDark && room > 0 ? LIGHTINGS[below(random, LIGHTINGS.length)] : LIT),
      sides: Object.fromEntries(
        DIRECTIONS.map((name, side) => [name, fittings[room * 4 + side] ?? { "@type": "wall" }]),
      ),
    }));
    const start = { gold: 0, location: 0, direction: DIRECTIONS[facing] };
    const settings = { time: plan.minutes, secondsPerCommand: SECONDS_PER_COMMAND, ...start, rooms };
    return { settings: `${JSON.stringify(settings)}\n`, solution: scriptText(exit.script), par: exit.script.length };
  }
};
