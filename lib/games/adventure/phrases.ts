// The words that a player must type. A name may be unusable, as when it holds a space or another word has claimed it.
import { lineFault } from "./read/script.js";
import type { State } from "./state.js";
import { nounOf } from "./understand.js";
import { DIRECTIONS, type Room, type Thing, type World } from "./world.js";

const isTypable = (word: string): boolean => /^[^ \t\u00a0]+$/.test(word) && !lineFault(word);

/** For each verb, the word to type: itself if no other verb claimed it, or else a synonym. */
export function wordsForVerbs({ verbByWord }: World): Map<string, string> {
  const words = new Map<string, string>();
  for (const [word, verb] of verbByWord)
    if (isTypable(word) && (word === verb || !words.has(verb))) words.set(verb, word);
  return words;
}

/** A word that names an object in the player's room, if there is one. */
export const wordForThing = (world: World, state: State, thing: Thing): string | undefined =>
  [thing.word, ...thing.otherWords].find((word) => {
    const meant = isTypable(word) ? nounOf(world, state, word) : undefined;
    return meant?.kind === "thing" && meant.thing === thing;
  });

/** The command that walks in a direction. `move` is the word for that verb, which a direction that is a verb needs. */
export const walkCommand = (world: World, move: string | undefined, direction: string): string =>
  world.verbByWord.has(direction) && move ? `${move} ${direction}` : direction;

export const walksFrom = (world: World, move: string | undefined, { exits }: Room): string[] =>
  DIRECTIONS.filter((_, direction) => exits[direction]).map((word) => walkCommand(world, move, word));
