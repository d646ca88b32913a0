// Puts a world's instructions into words. What only says something is left out, since it cannot help to win.
import { literal } from "../../../text/markdown.js";
import { listed } from "../../../text/wording.js";
import { type Part, type ThingState, withNested } from "../instructions.js";
import { titleOf } from "../wording.js";
import {
  CANNOT_GRAB,
  DEFAULT_STATE,
  type Entry,
  LAST_MEMORY,
  type Section,
  START_LEVEL,
  thingNamed,
  type World,
} from "../world.js";

export const placeName = (name: string): string => `**${literal(titleOf(name))}**`;

const levelName = (name: string): string => `${name === START_LEVEL ? "" : "the level "}${placeName(name)}`;

export const stateName = (state: string): string => (state === DEFAULT_STATE ? "plain" : `"${literal(state)}"`);

export const thingName = (name: string): string => `the ${literal(name)}`;

/** A condition inside another is bracketed, so that an "otherwise" has one reading. */
const bracketed = (text: string): string => (text.startsWith("if ") ? `(${text})` : text);

export const partsOf = ({ entries, lines = [] }: Section): Part[] =>
  [...lines, ...[...entries.values()].flat().flatMap(({ parts }) => parts)].flatMap(withNested);

/** Describes the entries of one section. */
export class Effects {
  /** The levels in which the section's instructions can run. A name that none of them has makes an instruction fail. */
  readonly #levels: string[];

  constructor(
    private readonly world: World,
    private readonly section: Section,
  ) {
    const entered = partsOf(section).flatMap((part) => (part.kind === "change_level" ? part.level : []));
    this.#levels = [...new Set([section.room.level, ...entered])];
  }

  /** What an entry does, or "" if it changes nothing. */
  of(verb: string, entry: Entry | undefined): string {
    const isGrab = verb === "grab" && this.world.carrying;
    if (isGrab && entry?.written.startsWith(CANNOT_GRAB)) return "";
    const steps = (entry?.parts ?? []).map((part) => this.#part(part));
    return [isGrab && "you hold it", ...steps].filter(Boolean).join("; then ");
  }

  #objectName(name: string): string | undefined {
    const thing = thingNamed(this.world, name);
    return thing && this.#levels.some((level) => thing.fallbacks.has(level)) ? thingName(thing.name) : undefined;
  }

  /** Joins a clause for each object's state. It gives undefined if an object is unknown, as the instruction fails. */
  #clauses(states: ThingState[], verb: string): string | undefined {
    const clauses = states.flatMap(({ thing, state }) => {
      const name = this.#objectName(thing);
      return name ? `${name} ${verb} ${stateName(state)}` : [];
    });
    return clauses.length === states.length ? listed(clauses, "and") : undefined;
  }

  #change(state: string): string {
    const { thing, room } = this.section;
    const replacement = thingNamed(this.world, state);
    const name = thingName(thing.name);
    if (!replacement?.sections.has(room) || replacement === thing) return `${name} becomes ${stateName(state)}`;
    return `${name} is replaced by ${thingName(replacement.name)} (and counts as ${stateName(state)})`;
  }

  #memory(name: string): string {
    if (!this.world.memories.has(name)) return "you reach the next stage";
    return name === LAST_MEMORY ? "you win" : "a memory plays";
  }

  #talk(count: number): string {
    const turns = (this.section.lines ?? []).slice(0, count).flatMap((line, index) => {
      const effect = this.#part(line);
      return effect ? `on use ${index + 1}, ${bracketed(effect)}` : [];
    });
    return turns.length > 0
      ? `counting the object's uses, by any command that counts them, from 1 to ${count} and round again: ${turns.join("; ")}`
      : "";
  }

  #part(part: Part | undefined): string {
    switch (part?.kind) {
      case "move_room": {
        const exists = this.#levels.some((level) => this.world.levels.get(level)?.rooms.has(part.room));
        return exists ? `you go to ${placeName(part.room)}` : "";
      }
      case "change_level":
        return this.world.levels.has(part.level) ? `you enter ${levelName(part.level)}` : "";
      case "change":
        return this.#change(part.state);
      case "set":
        return this.#clauses(part.states, "becomes") ?? "";
      case "memory_sequence":
        return this.#memory(part.name);
      case "talk":
        return this.#talk(part.count);
      case "use": {
        const test = this.#clauses([part.test], "is");
        const rest = this.#part(part.rest);
        return (
          (test && rest && `if you hold ${this.#objectName(part.test.thing)} and ${test}, ${bracketed(rest)}`) || ""
        );
      }
      case "conditional": {
        const test = this.#clauses(part.tests, "is");
        const met = bracketed(this.#part(part.met));
        const unmet = bracketed(this.#part(part.unmet));
        if (!test || !(met || unmet)) return "";
        return `if ${test}, ${met || "nothing happens"}${unmet && `, and otherwise ${unmet}`}`;
      }
      default:
        return "";
    }
  }
}
