import { completeLevel } from "../../engine/defaults.js";
import type { Game, Level } from "../../engine/game.js";
import { mapResult, resultOf } from "../../engine/result.js";
import { scriptText } from "../../formats/script.js";
import { counted, shortened } from "../../text/wording.js";
import { controlsOf } from "./controls.js";
import { MAX_COMMANDS, readScript } from "./read/script.js";
import { readWorld } from "./read/world.js";
import { start, step, verdict } from "./rules.js";
import { search } from "./search/search.js";
import { clone, type State } from "./state.js";
import { HIDDEN_TASK, task } from "./task/task.js";
import { grammarOf } from "./understand.js";
import { picture, reword } from "./wording.js";
import type { World } from "./world.js";

function levelOf(world: World): Level<State, string> {
  const grammar = grammarOf(world);
  return completeLevel({
    readMoves: (file) => resultOf(file, readScript(file, grammar)),
    understands: grammar.understands,
    writeMoves: scriptText,
    maxMoves: MAX_COMMANDS,
    hasOpening: true,
    start: (emit) => start(world, emit),
    step: (state, command, emit) => step(world, state, command, emit),
    clone,
    verdict,
    picture: (state) => picture(world, state),
    locate: ({ state: { level, room } }) => `${level}/${room}`,
    search: () => search(world),
    publicSettings: () => world.publicSettings,
    controls: controlsOf(world, grammar),
    task: (isHidden) => (isHidden ? HIDDEN_TASK : task(world)),
    brief: {
      Size: counted(world.levels.size, "level"),
      Verbs: shortened(world.verbs.join(", "), 1000),
      Goal: "Reach the end of the story",
    },
  });
}

export const adventure: Game<State, string> = {
  id: "adventure",
  rules: 2,
  identifyingFields: ["files"],
  layout:
    'a folder, a zip or {"files": {"Wrld_File.txt": {"commands": ["look"]}, "Levels/start_level/home.txt": {"name": "home", "story": "…"}}}',
  takesFolders: true,
  reword,
  readLevel: (settings) => mapResult(resultOf(settings.file, readWorld(settings)), levelOf),
};
