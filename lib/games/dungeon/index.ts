import type { Controls } from "../../engine/controls.js";
import { completeLevel } from "../../engine/defaults.js";
import type { Game, Level } from "../../engine/game.js";
import { quickMoves } from "../../engine/moves/quick.js";
import { mapResult, resultOf } from "../../engine/result.js";
import { shortened } from "../../text/wording.js";
import { FUSE_TICKS } from "./bombs.js";
import { type Dungeon, shown, stepsOn } from "./dungeon.js";
import { goalText } from "./goals.js";
import { picture } from "./picture.js";
import { progressFor } from "./progress.js";
import { readDungeon } from "./read/dungeon.js";
import { isTextMap } from "./read/find-maps.js";
import { mapAlone, readOnlyMap } from "./read/map.js";
import { MOVE_NAMES, readMoves, VOCABULARY, WAIT, writeMoves } from "./read/moves.js";
import { quickDungeon } from "./read/quick-dungeon.js";
import { tick, verdict } from "./rules.js";
import { search } from "./search/search.js";
import { clone, type State, start } from "./state.js";
import { task } from "./task.js";

const CONTROLS: Partial<Controls<State, number>> = {
  commands: () => [
    ...MOVE_NAMES.slice(0, WAIT).map((word) => ({
      usage: `${word}, ${word[0]}`,
      does: `Steps ${word}, pushing, opening and picking up.`,
    })),
    { usage: "wait, w", does: "Lets a tick pass." },
    { usage: "bomb, b", does: `Lights a carried bomb, which explodes ${FUSE_TICKS} ticks later.` },
  ],
};

function levelOf(dungeon: Dungeon): Level<State, number> {
  const steps = stepsOn(dungeon);
  return completeLevel({
    readMoves: (file) => resultOf(file, readMoves(file)),
    quickMoves: (value) => quickMoves(value, VOCABULARY, MOVE_NAMES),
    moveNames: MOVE_NAMES,
    vocabulary: VOCABULARY,
    writeMoves,
    start: () => start(dungeon),
    step: (state, move, emit) => tick(dungeon, steps, state, move, emit),
    clone,
    gridBytes: dungeon.cells.byteLength + dungeon.partners.byteLength,
    verdict: (state) => verdict(dungeon, state),
    progress: progressFor(dungeon),
    picture: (state, before) => picture(dungeon, state, before),
    search: () => search(dungeon),
    controls: CONTROLS,
    task: (isHidden) => task(dungeon, isHidden),
    brief: {
      Size: `${dungeon.width} by ${dungeon.height}, with (0, 0) at the top left`,
      Start: shown(dungeon, dungeon.player),
      Goal: shortened(goalText(dungeon.goal), 1000).replace(/[a-z]/, (letter) => letter.toUpperCase()),
    },
  });
}

export const dungeon: Game<State, number> = {
  id: "dungeon",
  rules: 3,
  identifyingFields: ["entities"],
  layout:
    '{"width": 2, "height": 1, "entities": [{"type": "player", "x": 0, "y": 0}, {"type": "exit", "x": 1, "y": 0}], "goal-condition": {"goal": "exit"}}',
  textForm: {
    fits: isTextMap,
    read: (file) =>
      mapResult(resultOf(file, readOnlyMap(file)), (dungeon) => ({
        ...levelOf(dungeon),
        publicSettings: () => mapAlone(file.text),
      })),
  },
  readLevel: (settings) => mapResult(resultOf(settings.file, readDungeon(settings)), levelOf),
  quickLevel(settings) {
    const read = quickDungeon(settings);
    return read && levelOf(read);
  },
};
