import type { LevelGenerator } from "../../../engine/generate/generated-level.js";
import { groupBy } from "../../../text/collections.js";
import { tileOf } from "../dungeon.js";
import { simpleGoal } from "../goals.js";
import { buildDungeon } from "../read/dungeon.js";
import type { Placed } from "../read/entities.js";
import { writeMoves } from "../read/moves.js";
import { furnish, type PartialLevel } from "./furnish.js";
import { PRESETS, type Preset } from "./presets.js";
import { drawLayout } from "./rooms.js";
import { greedyWin, shortestWin } from "./wins.js";

function settingsOf(preset: Preset, partial: PartialLevel, exit: number): string {
  const placed: Placed[] = [{ type: "exit", square: exit, id: "" }, ...partial.entities];
  const goals = ["treasure", preset.puzzles.length > 0 && "boulders", preset.enemies > 0 && "enemies", "exit"];
  const settings = {
    width: partial.width,
    height: partial.height,
    entities: placed.map(({ type, square, id }) => ({
      type,
      ...tileOf(partial, square),
      ...(id && { id: Number(id) }),
    })),
    "goal-condition": { goal: "AND", subgoals: goals.filter(Boolean).map((goal) => ({ goal })) },
  };
  return `${JSON.stringify(settings)}\n`;
}

export const generate: LevelGenerator = (random, difficulty) => {
  const preset = PRESETS[difficulty - 1] as Preset;
  for (;;) {
    const layout = drawLayout(random, preset);
    const partial = layout && furnish(random, preset, layout);
    if (!partial) continue;
    // The dungeon has the goal "exit" but no exit yet, so that no search ends early with a win.
    const byType = groupBy(partial.entities, ({ type }) => type);
    const dungeon = buildDungeon({ width: partial.width, height: partial.height }, byType, simpleGoal("exit"));
    const win = preset.par ? shortestWin(random, partial, dungeon, preset.par) : greedyWin(random, partial, dungeon);
    if (!win) continue;
    const par = preset.par ? win.moves.length : null;
    return { settings: settingsOf(preset, partial, win.exit), solution: writeMoves(win.moves), par };
  }
};
