/** An object and a state, which an instruction tests or sets. */
export interface ThingState {
  thing: string;
  state: string;
}

export type Part =
  | { kind: "text"; text: string }
  | { kind: "malformed"; written: string }
  | { kind: "play_music"; name: string; text: string }
  | { kind: "move_room"; room: string; text?: string }
  | { kind: "change"; state: string; text: string }
  | { kind: "conditional"; tests: ThingState[]; met: Part; unmet?: Part }
  /** A `set` stands for the keywords `change_state`, `default` and `change_room`. */
  | { kind: "set"; states: ThingState[]; story?: string; text: string }
  | { kind: "return_story" }
  | { kind: "use"; test: ThingState; rest: Part }
  | { kind: "talk"; count: number }
  | { kind: "change_level"; level: string; text: string }
  | { kind: "memory_sequence"; name: string; text: string };

/** The limit on nested `use` instructions, each of which takes a stack frame. */
const MAX_NESTING = 128;

/** How often a world's instructions may name an object, in all. */
export const MAX_MENTIONS = 500_000;
/** The most fields that are split off an instruction. Any instruction with so many is already over `MAX_MENTIONS`. */
const MAX_FIELDS = 2 * MAX_MENTIONS + 4;

/** The fields that follow an instruction's keyword. */
class Fields {
  constructor(
    private readonly rest: string | undefined,
    private readonly separator: string,
  ) {}

  all(): string[] {
    return this.rest?.split(this.separator, MAX_FIELDS) ?? [];
  }

  /** Splits off `count` fields, and then the rest as one text that may hold the separator. */
  fixed(count: number): (string | undefined)[] {
    if (this.rest === undefined) return [];
    const fields = this.rest.split(this.separator, count);
    const textStart = fields.reduce((length, field) => length + field.length + 1, 0);
    return textStart > this.rest.length ? fields : [...fields, this.rest.slice(textStart)];
  }
}

function pairsOf(fields: string[]): ThingState[] {
  return Array.from({ length: fields.length / 2 }, (_, pair) => ({
    thing: fields[2 * pair] ?? "",
    state: fields[2 * pair + 1] ?? "",
  }));
}

type Parser = (fields: Fields, nested: (written: string) => Part) => Part | undefined;

const PARSERS: Record<string, Parser> = {
  play_music(fields) {
    const [name, text = ""] = fields.fixed(1);
    return name ? { kind: "play_music", name, text } : undefined;
  },
  move_room(fields) {
    const [room, text] = fields.fixed(1);
    return room ? { kind: "move_room", room, text } : undefined;
  },
  change(fields) {
    const [state, text = ""] = fields.fixed(1);
    return state ? { kind: "change", state, text } : undefined;
  },
  conditional(fields, nested) {
    const all = fields.all();
    const [met, unmet] = all.splice(all.length % 2 === 0 ? -2 : -1).map(nested);
    return met && all.length > 0 ? { kind: "conditional", tests: pairsOf(all), met, unmet } : undefined;
  },
  change_state(fields) {
    const [thing, state, text = ""] = fields.fixed(2);
    return thing && state ? { kind: "set", states: [{ thing, state }], text } : undefined;
  },
  default(fields) {
    const all = fields.all();
    const text = all.pop();
    return text === undefined
      ? undefined
      : { kind: "set", states: all.map((thing) => ({ thing, state: "default" })), text };
  },
  change_room(fields) {
    const all = fields.all();
    const [story, text] = all.splice(-2);
    return text !== undefined && all.length % 2 === 0 ? { kind: "set", states: pairsOf(all), story, text } : undefined;
  },
  return_story: () => ({ kind: "return_story" }),
  use(fields, nested) {
    const [thing, state = "", rest] = fields.fixed(2);
    return thing && rest !== undefined ? { kind: "use", test: { thing, state }, rest: nested(rest) } : undefined;
  },
  talk(fields) {
    const [count = "", extra] = fields.fixed(1);
    return /^\s*\d+\s*$/.test(count) && Number(count) >= 1 && !extra
      ? { kind: "talk", count: Number(count) }
      : undefined;
  },
  change_level(fields) {
    const [level, text = ""] = fields.fixed(1);
    return level ? { kind: "change_level", level, text } : undefined;
  },
  memory_sequence(fields) {
    const [name = "", text = ""] = fields.fixed(1);
    return { kind: "memory_sequence", name, text };
  },
};

const KEYWORD = new RegExp(`^(${Object.keys(PARSERS).join("|")})(?:([:+])|$)`);

/**
 * Parses one part of an entry. `mayTalk` is false without a talk list, and inside a talk line, to prevent recursion.
 */
export function parsePart(written: string, mayTalk: boolean, depth = 0): Part {
  const [opening = "", keyword, separator] = KEYWORD.exec(written) ?? [];
  if (keyword === undefined) return { kind: "text", text: written };
  const fields = new Fields(separator && written.slice(opening.length), separator ?? "");
  const isAllowed = depth < MAX_NESTING && (mayTalk || keyword !== "talk");
  const part = isAllowed && PARSERS[keyword]?.(fields, (inner) => parsePart(inner, mayTalk, depth + 1));
  return part || { kind: "malformed", written };
}

/** A part and every part inside it. */
export function withNested(part: Part | undefined): Part[] {
  if (part?.kind === "conditional") return [part, ...withNested(part.met), ...withNested(part.unmet)];
  return part?.kind === "use" ? [part, ...withNested(part.rest)] : part ? [part] : [];
}

/** The objects and states that a part tests. */
const testsIn = (part: Part): ThingState[] =>
  part.kind === "conditional" ? part.tests : part.kind === "use" ? [part.test] : [];

/** The objects and states that a part tests or sets. */
export const mentionsIn = (part: Part): ThingState[] => (part.kind === "set" ? part.states : testsIn(part));
