import { groupBy } from "../../../text/collections.js";
import { DIRECTIONS, type Section, type Thing } from "../world.js";
import type { Effect, Guard } from "./effects.js";

/** What in a world can bear on its ending. All the rest only changes what is said. */
export interface Stakes {
  effects: Set<Effect>;
  /** For each object, the states that those effects ask about. Any other is as good as the next. */
  tested: Map<Thing, Set<string>>;
  /** The objects that are worth holding. */
  tools: Set<Thing>;
  /** The objects whose presence counts. */
  props: Set<Thing>;
  /** The sections in which it counts how far the talk has come. */
  talkers: Set<Section>;
}

const wordsOf = ({ word, otherWords }: Thing): string[] => [word, ...otherWords];

/** Works back from the effects that move the player or the story on, to all that they depend on. */
export function stakesOf(all: Effect[]): Stakes {
  const effects = new Set(all.filter(({ change }) => ["move", "leave", "nugget"].includes(change.kind)));
  const stakes: Stakes = { effects, tested: new Map(), tools: new Set(), props: new Set(), talkers: new Set() };
  const { tested, tools, props, talkers } = stakes;
  const ofKind = (kind: string) => all.filter(({ change }) => change.kind === kind);
  const setters = groupBy(all, ({ change }) => change.kind === "set" && change.fact.thing);
  const grabs = groupBy(ofKind("hold"), ({ action }) => action.section.thing);
  const talks = groupBy(ofKind("talk"), ({ action }) => action.section);
  // An object that comes or goes can take a word from another, so replacements are found by their words.
  const replacements = groupBy(
    all.flatMap((effect) => {
      const { change, action } = effect;
      const things = change.kind === "replace" ? [action.section.thing, change.by] : [];
      return things.flatMap(wordsOf).map((word) => ({ word, effect }));
    }),
    ({ word }) => word,
  );

  const include = <Key>(index: Map<Key, Effect[]>, key: Key) => {
    for (const effect of index.get(key) ?? []) effects.add(effect);
    index.delete(key);
  };
  const needWord = (word: string) => {
    for (const { effect } of replacements.get(word) ?? []) effects.add(effect);
    replacements.delete(word);
  };
  const needProp = (thing: Thing) => {
    if (!props.has(thing)) wordsOf(thing).forEach(needWord);
    props.add(thing);
  };
  const needTool = (thing: Thing) => {
    tools.add(thing);
    needProp(thing);
    include(grabs, thing);
  };
  const known = new Set<Guard>();
  const needGuard = (guard: Guard) => {
    for (const { thing, state } of known.has(guard) ? [] : guard.facts) {
      tested.set(thing, (tested.get(thing) ?? new Set<string>()).add(state));
      include(setters, thing);
      if (guard.kind === "held") needTool(thing);
    }
    known.add(guard);
  };

  DIRECTIONS.forEach(needWord);
  // A set visits what is added to it while it is being walked.
  for (const { action, guards, change, isInTalk } of effects) {
    const { section } = action;
    needProp(section.thing);
    // What is held may turn into a tool.
    if (change.kind === "replace") [section.thing, change.by].forEach(needTool);
    if (isInTalk) include(talks, section);
    if (isInTalk) talkers.add(section);
    guards.forEach(needGuard);
  }
  return stakes;
}
