import type { Search } from "../../engine/game.js";
import { type Part, testsIn, withNested } from "./instructions.js";
import { lineFault } from "./read/script.js";
import { type State, thingsIn } from "./state.js";
import { nounOf } from "./understand.js";
import { DIRECTIONS, type Section, type Thing, thingNamed, type World } from "./world.js";

const isTypable = (word: string): boolean => /^[^ \t\u00a0]+$/.test(word) && !lineFault(word);

/** For each verb, the word to type: itself if no other verb claimed it, or else a synonym. */
function wordsForVerbs({ verbByWord }: World): Map<string, string> {
  const words = new Map<string, string>();
  for (const [word, verb] of verbByWord)
    if (isTypable(word) && (word === verb || !words.has(verb))) words.set(verb, word);
  return words;
}

/** Every command that could change something here. */
function commandFinder(world: World): (state: State) => string[] {
  const verbWords = wordsForVerbs(world);
  const move = verbWords.get("move");
  const drop = world.carrying ? verbWords.get("drop") : undefined;
  return (state) => {
    const { room } = state;
    const walks = DIRECTIONS.filter((_, direction) => room.exits[direction]).map((word) => {
      return world.verbByWord.has(word) && move ? `${move} ${word}` : word;
    });
    const actions = thingsIn(state, room).flatMap((thing) => {
      const noun = [thing.word, ...thing.otherWords].find((word) => {
        const meant = isTypable(word) ? nounOf(world, state, word) : undefined;
        return meant?.kind === "thing" && meant.thing === thing;
      });
      const verbs = [...(thing.sections.get(room)?.entries.keys() ?? [])].filter(
        (verb) => room.verbs.has(verb) && verbWords.has(verb),
      );
      return noun ? verbs.map((verb) => `${verbWords.get(verb)} ${noun}`) : [];
    });
    return [...walks, ...actions, ...(drop && state.held ? [drop] : [])].filter((command) => !lineFault(command));
  };
}

const partsOf = ({ entries, lines = [] }: Section): Part[] =>
  [...[...entries.values()].flat().flatMap(({ parts }) => parts), ...lines].flatMap(withNested);

/** For each object, the states that some instruction asks about. Any other is as good as the next. */
function testedStates(world: World, sections: Section[]): Map<Thing | undefined, Set<string>> {
  const tested = new Map<Thing | undefined, Set<string>>();
  for (const { thing: name, state } of sections.flatMap(partsOf).flatMap(testsIn)) {
    const thing = thingNamed(world, name);
    tested.set(thing, (tested.get(thing) ?? new Set<string>()).add(state));
  }
  return tested;
}

export function search(world: World): Search<State, string> {
  const sections = [...new Set(world.things.values())].flatMap((thing) => [...thing.sections.values()]);
  const tested = testedStates(world, sections);
  const asTested = ({ thing }: Section, state: string) => (tested.get(thing)?.has(state) ? state : null);
  const talksMatter = new Set(sections.filter(({ lines }) => lines?.some(({ kind }) => kind !== "text")));
  const commandsAt = commandFinder(world);
  return {
    key({ room, nuggetLevel, held, source, states, things, linesSaid }) {
      const changed = [...states].filter(
        ([section, state]) => asTested(section, state) !== asTested(section, section.state),
      );
      return JSON.stringify([
        [room.level, room.name, nuggetLevel, held?.name, source?.id],
        changed.map(([section, state]) => [section.id, asTested(section, state)]).sort(),
        Array.from(things, ([{ level, name }, here]) => [level, name, here.map((thing) => thing.name)]).sort(),
        [...linesSaid]
          .filter(([section]) => talksMatter.has(section))
          .map(([{ id }, count]) => [id, count])
          .sort(),
      ]);
    },
    choices: (state) => commandsAt(state).map((command) => [command]),
    weight: 4000 + 20 * sections.length,
  };
}
