import type { Part, ThingState } from "../instructions.js";
import { type Section, type Thing, thingNamed, type World } from "../world.js";

/**
 * The fact that an object is in a state. It covers all the object's sections, since the one meant can depend on the
 * run.
 */
export interface Fact {
  thing: Thing;
  state: string;
}

/** The condition of a `conditional` or a `use` under which one of its branches runs. */
export interface Guard {
  facts: Fact[];
  kind: "met" | "unmet" | "held";
}

export type Change =
  | { kind: "set"; fact: Fact }
  | { kind: "hold" }
  | { kind: "replace"; by: Thing }
  | { kind: "move"; room: string }
  /** A `leave` goes to another level, a memory or the end. */
  | { kind: "leave" }
  | { kind: "nugget" }
  /** A `talk` says the next line of a talk list, which has effects of its own. */
  | { kind: "talk" };

/** A verb, and the object's section that it is applied to. */
export interface Action {
  section: Section;
  verb: string;
}

/** One change that an action may make at some nugget level, with the conditions for it. */
export interface Effect {
  action: Action;
  guards: Guard[];
  change: Change;
  isInTalk: boolean;
}

const factsOf = (world: World, states: ThingState[]): Fact[] =>
  states.flatMap(({ thing: name, state }) => {
    const thing = thingNamed(world, name);
    return thing ? { thing, state } : [];
  });

function changesOf(world: World, { thing, room }: Section, part: Part): Change[] {
  switch (part.kind) {
    case "set":
      return factsOf(world, part.states).map((fact) => ({ kind: "set", fact }));
    case "change": {
      const by = thingNamed(world, part.state);
      const set: Change = { kind: "set", fact: { thing, state: part.state } };
      return by?.sections.has(room) ? [set, { kind: "replace", by }] : [set];
    }
    case "move_room":
      return [{ kind: "move", room: part.room }];
    case "change_level":
      return [{ kind: "leave" }];
    case "memory_sequence":
      return [{ kind: world.memories.has(part.name) ? "leave" : "nugget" }];
    case "talk":
      return [{ kind: "talk" }];
    default:
      return [];
  }
}

function effectsOfAction(world: World, action: Action): Effect[] {
  const { section, verb } = action;
  const effects: Effect[] = [];
  const visit = (part: Part | undefined, guards: Guard[], isInTalk: boolean): void => {
    if (part?.kind === "conditional") {
      const facts = factsOf(world, part.tests);
      visit(part.met, [...guards, { facts, kind: "met" }], isInTalk);
      visit(part.unmet, [...guards, { facts, kind: "unmet" }], isInTalk);
    } else if (part?.kind === "use") {
      visit(part.rest, [...guards, { facts: factsOf(world, [part.test]), kind: "held" }], isInTalk);
    } else if (part)
      for (const change of changesOf(world, section, part)) effects.push({ action, guards, change, isInTalk });
  };
  // The entries of the five nugget levels are mostly the same, so each distinct one is visited once.
  const entries = new Map(section.entries.get(verb)?.map(({ written, parts }) => [written, parts]));
  for (const part of [...entries.values()].flat()) visit(part, [], false);
  if (effects.some(({ change }) => change.kind === "talk"))
    for (const line of section.lines ?? []) visit(line, [], true);
  if (verb === "grab" && world.carrying)
    effects.push({ action, guards: [], change: { kind: "hold" }, isInTalk: false });
  return effects;
}

export const effectsOf = (world: World, sections: Section[]): Effect[] =>
  sections.flatMap((section) =>
    [...section.entries.keys()].flatMap((verb) =>
      section.room.verbs.has(verb) ? effectsOfAction(world, { section, verb }) : [],
    ),
  );
