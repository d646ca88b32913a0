import { quote } from "../../text/wording.js";
import type { CommandContext } from "./context.js";
import type { Part, ThingState } from "./instructions.js";
import { stateOf, thingsIn } from "./state.js";
import { LAST_MEMORY, type Section, START_LEVEL, thingNamed, type WorldLevel } from "./world.js";

/** "stop" skips the remaining parts of an entry, as playing a memory does. */
type Flow = "stop" | undefined;
type Of<Kind extends Part["kind"]> = Extract<Part, { kind: Kind }>;

const broken = (context: CommandContext, why: string): undefined =>
  context.refuse("broken-instruction", `The world has a broken instruction here: ${why}.`);

/** Looks up a name and charges work for its length, since a name may be megabytes long. */
function lookUp<Value>({ state }: CommandContext, named: Map<string, Value>, name: string): Value | undefined {
  state.work += name.length >> 6;
  return named.get(name);
}

/** Finds each object's section for this room. If an object is unknown, it refuses and gives undefined. */
function resolve(context: CommandContext, states: ThingState[]): { section: Section; state: string }[] | undefined {
  const { room } = context.state;
  const resolved = [];
  for (const { thing: name, state } of states) {
    const thing = thingNamed(context.world, name);
    const section = thing?.sections.get(room) ?? thing?.fallbacks.get(room.level);
    context.state.work += 30 + name.length + (state.length >> 4);
    if (!section) return broken(context, `this level has no object ${quote(name)}`);
    resolved.push({ section, state });
  }
  return resolved;
}

function change(context: CommandContext, section: Section, { state: name, text }: Of<"change">): Flow {
  const { state } = context;
  const { room, thing } = section;
  const replacement = thingNamed(context.world, name);
  state.states.set(section, name);
  state.work += name.length;
  if (replacement?.sections.has(room)) {
    state.things.set(room, [...new Set(thingsIn(state, room).map((each) => (each === thing ? replacement : each)))]);
    state.work += 20 * room.things.length;
    if (state.held === thing) state.held = replacement;
  }
  return context.say(text);
}

function use(context: CommandContext, section: Section, { test, rest }: Of<"use">): Flow {
  const [needed] = resolve(context, [test]) ?? [];
  if (!needed) return undefined;
  if (context.state.held !== needed.section.thing)
    return context.refuse("wrong-item", "You are not holding the right thing for that.");
  if (stateOf(context.state, needed.section) === needed.state) return perform(context, section, rest);
  return context.refuse("wrong-item-state", "What you are holding is not ready for that.");
}

function playMemory(context: CommandContext, section: Section, { name, text }: Of<"memory_sequence">): Flow {
  const { state, world } = context;
  const story = lookUp(context, world.memories, name);
  if (!story) {
    context.raiseNuggetLevel();
    return context.say(text);
  }
  context.emit?.({ type: "memory", name, text: "A memory comes back to you." });
  state.effect = 0;
  for (const line of [text, ...story]) context.say(line);
  state.over = name === LAST_MEMORY;
  if (state.over) return "stop";
  const source = state.room.level === START_LEVEL ? section : state.source;
  if (source) state.states.set(source, "eaten");
  context.enterLevel(world.levels.get(START_LEVEL) as WorldLevel);
  context.raiseNuggetLevel();
  return "stop";
}

function changeLevel(context: CommandContext, section: Section, { level: name, text }: Of<"change_level">): Flow {
  const level = lookUp(context, context.world.levels, name);
  if (!level) return broken(context, `there is no level ${quote(name)}`);
  if (context.state.room.level === START_LEVEL && name !== START_LEVEL) context.state.source = section;
  context.enterLevel(level);
  context.say(text);
  return context.sayStory();
}

/** Runs one part of an entry that came from `section`. */
export function perform(context: CommandContext, section: Section, part: Part | undefined): Flow {
  const { state } = context;
  state.work += 50;
  switch (part?.kind) {
    case undefined:
      return undefined;
    case "text":
      return context.say(part.text);
    case "malformed":
      return broken(context, "it is malformed");
    case "play_music":
      context.emit?.({ type: "sound", name: part.name, text: `The sound ${quote(part.name)} plays.` });
      return context.say(part.text);
    case "move_room": {
      const room = lookUp(context, context.level.rooms, part.room);
      if (!room) return broken(context, `this level has no room ${quote(part.room)}`);
      context.enterRoom(room);
      return part.text === undefined ? context.sayStory() : context.say(part.text);
    }
    case "conditional": {
      const isMet = resolve(context, part.tests)?.every((test) => stateOf(state, test.section) === test.state);
      return isMet === undefined ? undefined : perform(context, section, isMet ? part.met : part.unmet);
    }
    case "set": {
      const changes = resolve(context, part.states);
      for (const each of changes ?? []) state.states.set(each.section, each.state);
      if (changes && part.story !== undefined) state.stories.set(state.room, part.story);
      return changes && context.say(part.text);
    }
    case "talk": {
      const index = (state.linesSaid.get(section) ?? 0) % part.count;
      state.linesSaid.set(section, index + 1);
      return perform(context, section, section.lines?.[index]);
    }
    case "return_story":
      return context.sayStory();
    case "change":
      return change(context, section, part);
    case "use":
      return use(context, section, part);
    case "change_level":
      return changeLevel(context, section, part);
    case "memory_sequence":
      return playMemory(context, section, part);
  }
}
