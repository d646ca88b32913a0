import type { Grammar } from "../../engine/moves/script.js";
import { type State, thingsIn } from "./state.js";
import { DIRECTIONS, lower, type Thing, type World } from "./world.js";

export type Noun =
  | { kind: "room" }
  | { kind: "direction"; direction: number }
  /** `thing` is undefined for an object that is in another room of the level. */
  | { kind: "thing"; thing?: Thing };

export interface Understood {
  verb?: string;
  /** The noun, which can only be a direction if there is no verb. */
  noun?: Noun;
}

function directionOf(word: string): Noun | undefined {
  const direction = DIRECTIONS.indexOf(word);
  return direction < 0 ? undefined : { kind: "direction", direction };
}

/** Finds the object that a word names. An object's own name, anywhere in the level, outranks another's synonym. */
function thingOf(world: World, state: State, word: string): Noun | undefined {
  const here = thingsIn(state, state.room);
  const rooms = world.levels.get(state.room.level)?.rooms.values() ?? [];
  let isElsewhere = false;
  state.work += 10 * here.length;
  const named = here.find((thing) => thing.word === word);
  if (named) return { kind: "thing", thing: named };
  for (const room of rooms) {
    const things = thingsIn(state, room);
    state.work += 3 + 3 * things.length;
    if (word !== "room" && things.some((thing) => thing.word === word)) return { kind: "thing" };
    isElsewhere ||= word !== "room" && things.some((thing) => thing.otherWords.has(word));
  }
  const thing = here.find(({ otherWords }) => otherWords.has(word));
  return thing || isElsewhere ? { kind: "thing", thing } : undefined;
}

export function nounOf(world: World, state: State, word: string): Noun | undefined {
  const { name } = state.room;
  if (word.length === name.length && word === lower(name)) return { kind: "room" };
  return thingOf(world, state, word) ?? (word === "room" ? { kind: "room" } : directionOf(word));
}

const wordsOf = (command: string): string[] => lower(command).match(/[^ \t\u00a0]+/g) ?? [];

/** Describes a world's commands to the script reader. By the game's rules, a full stop is part of its word. */
export function grammarOf({ verbByWord, levels, things }: World): Grammar {
  const nouns = new Set([...DIRECTIONS, "room"]);
  for (const { rooms } of levels.values()) for (const { name } of rooms.values()) nouns.add(lower(name));
  for (const { word, otherWords } of things.values()) for (const each of [word, ...otherWords]) nouns.add(each);
  return {
    names: [...verbByWord.keys(), ...nouns],
    fullStops: true,
    understands(command) {
      const words = wordsOf(command);
      const verbAt = words.findIndex((word) => verbByWord.has(word));
      if (verbAt < 0) return words.some((word) => DIRECTIONS.includes(word));
      const needsNoNoun = ["help", "credits", "drop"].includes(verbByWord.get(words[verbAt] as string) as string);
      return needsNoNoun || words.slice(verbAt + 1).some((word) => nouns.has(word));
    },
  };
}

export function understand(world: World, state: State, command: string): Understood {
  const words = wordsOf(command);
  const verbAt = words.findIndex((word) => world.verbByWord.has(word));
  const verb = verbAt < 0 ? undefined : world.verbByWord.get(words[verbAt] as string);
  for (const word of words.slice(verbAt + 1)) {
    const noun = verb === undefined ? directionOf(word) : nounOf(world, state, word);
    if (noun) return { verb, noun };
  }
  return { verb };
}
