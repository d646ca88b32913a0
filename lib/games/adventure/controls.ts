import type { Button, CommandHelp, Controls } from "../../engine/controls.js";
import { type Grammar, typedCommands } from "../../engine/moves/script.js";
import type { GameEvent } from "../../engine/run.js";
import { groupBy } from "../../text/collections.js";
import { CommandContext } from "./context.js";
import { walksFrom, wordForThing, wordsForVerbs } from "./phrases.js";
import { isBlank, lineFault } from "./read/script.js";
import { clone, type State, thingsIn } from "./state.js";
import { understand } from "./understand.js";
import { reword } from "./wording.js";
import { DIRECTIONS, lower, type World } from "./world.js";

function commandsOf({ verbByWord }: World): CommandHelp[] {
  const verbs = Array.from(
    groupBy(verbByWord, ([, verb]) => verb),
    ([verb, words]) => {
      const synonyms = words.map(([word]) => word).filter((word) => word !== verb);
      return { usage: verb, does: synonyms.length > 0 ? `Also: ${synonyms.join(", ")}.` : "A verb of this world." };
    },
  );
  return [...verbs, ...DIRECTIONS.map((direction) => ({ usage: direction, does: `Walks ${direction}.` }))];
}

function suggest(state: State): string[] {
  const nouns = [...thingsIn(state, state.room).map(({ word }) => word), "room"];
  return [...state.room.verbs].flatMap((verb) => nouns.map((noun) => `${verb} ${noun}`));
}

/** The ways out, and each verb to which an object here responds. */
function buttons(world: World, state: State): Button[] {
  const { room, held } = state;
  const verbWords = wordsForVerbs(world);
  const actions = thingsIn(state, room).flatMap((thing) => {
    // Finding a word is charged as work, which must not count against the run.
    const noun = wordForThing(world, { ...state }, thing);
    const verbs = [...(thing.sections.get(room)?.entries.keys() ?? [])].filter((verb) => room.verbs.has(verb));
    return verbs.flatMap((verb) => (noun && verbWords.has(verb) ? `${verbWords.get(verb)} ${noun}` : []));
  });
  const ways = walksFrom(world, verbWords.get("move"), room);
  return [...ways, ...actions, ...(world.carrying && held ? ["drop"] : []), "look", "help"].map((line) => ({ line }));
}

/** Says the help text for `help`, and the room's story for a `look` that names nothing. */
function answer(world: World, state: State, line: string): GameEvent[] | undefined {
  const events: GameEvent[] = [];
  const context = new CommandContext(world, clone(state), (event) => events.push(event));
  const { verb } = understand(world, context.state, line);
  const word = lower(line.trim()).replace(/\s+around$/, "");
  // A script's reader splits a line at commas, so such a line may hold further commands.
  if (verb === "help" && !line.includes(",")) context.say(world.help);
  else if ((world.verbByWord.get(word) ?? word) === "look" || (word === "look" && verb !== "drop")) context.sayStory();
  else return undefined;
  return events;
}

export function controlsOf(world: World, grammar: Grammar): Controls<State, string> {
  let commands: CommandHelp[] | undefined;
  return {
    commands: () => {
      commands ??= commandsOf(world);
      return commands;
    },
    read: (line) => lineFault(line)?.[1] ?? typedCommands(line, grammar).filter((command) => !isBlank(command)),
    suggest,
    buttons: (state) => buttons(world, state),
    answer: (state, line) => answer(world, state, line),
    reword,
  };
}
