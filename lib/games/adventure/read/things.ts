import { readString } from "../../../formats/json/readers.js";
import type { JsonValue } from "../../../formats/json/value.js";
import { grouped, quote } from "../../../text/wording.js";
import { MAX_MENTIONS, mentionsIn, type Part, parsePart, withNested } from "../instructions.js";
import {
  compareCodePoints,
  DEFAULT_STATE,
  type Entry,
  lower,
  type Room,
  type Section,
  type Thing,
  TOP_NUGGET_LEVEL,
  type WorldLevel,
} from "../world.js";
import { type ParsedRoom, stringsIn } from "./rooms.js";
import { WorldFile, type WorldFiles } from "./world-files.js";

const TALK = "talk";
const MAX_PARTS = 500_000;

/** An instruction, with its room and its place in the file. */
export interface LocatedInstruction {
  part: Part;
  room: Room;
  source: JsonValue;
}

const pathOf = (name: string): string => `Objects/${name}.txt`;

function isListOfTexts(value: JsonValue): boolean {
  for (const { kind } of value.items()) if (kind !== "string") return false;
  return value.kind === "list";
}

/** Reads the objects that rooms list, and those that their `change` instructions name in turn. */
export class ThingReader {
  readonly things = new Map<string, Thing>();
  readonly instructions: LocatedInstruction[] = [];
  readonly #nameByWord: Map<string, string>;
  #sectionCount = 0;
  #partCount = 0;
  #mentionCount = 0;

  constructor(
    private readonly files: WorldFiles,
    private readonly levels: Map<string, WorldLevel | undefined>,
    private readonly worldVerbs: Set<string>,
  ) {
    const names = files.paths
      .flatMap((path) => /^Objects\/([^/]+)\.txt$/.exec(path)?.[1] ?? [])
      .sort(compareCodePoints);
    this.#nameByWord = new Map(names.reverse().map((name) => [lower(name), name]));
  }

  readAll(parsedRooms: ParsedRoom[]): void {
    for (const { room, file } of parsedRooms) {
      room.things = [
        ...new Set(stringsIn(file.values.get("objects")).flatMap((name) => this.#listed(name, room) ?? [])),
      ];
    }
    // The list grows as objects are read, and the loop reaches what is added.
    for (const { part } of this.instructions) {
      if (part.kind !== "change") continue;
      const name = this.files.has(pathOf(part.state)) ? part.state : this.#nameByWord.get(lower(part.state));
      if (name !== undefined) this.#read(name);
    }
    for (const thing of [...this.things.values()]) if (!this.things.has(thing.word)) this.things.set(thing.word, thing);
  }

  #listed(name: JsonValue, room: Room): Thing | undefined {
    if (!this.files.has(pathOf(name.text))) {
      const other = this.#nameByWord.get(lower(name.text));
      const hint = other === undefined ? "" : ` Letter case counts: there is ${quote(pathOf(other))}.`;
      return name.error(
        "missing-object",
        `The object ${name.shown} needs the file ${quote(pathOf(name.text))}.${hint}`,
      );
    }
    const thing = this.#read(name.text);
    const hasSection = thing.sections.has(room) || this.files.problems.failed;
    if (!hasSection)
      name.warn("no-section", `The object ${name.shown} has no section for this room, so it responds to nothing.`);
    return thing;
  }

  #read(name: string): Thing {
    const known = this.things.get(name);
    if (known) return known;
    const file = this.files.open(pathOf(name));
    const otherWords = new Set(file?.strings("other").map(lower));
    const thing: Thing = { name, word: lower(name), otherWords, sections: new Map(), fallbacks: new Map() };
    this.things.set(name, thing);
    for (const [levelName, byRoom] of file?.values ?? []) {
      const level = this.levels.get(levelName);
      const sections = [...((level && WorldFile.of(byRoom)?.values) ?? [])].sort(([a], [b]) => compareCodePoints(a, b));
      for (const [roomName, value] of sections) {
        const room = level?.rooms.get(roomName);
        const section = room && this.#readSection(thing, room, WorldFile.of(value));
        if (section) thing.sections.set(section.room, section);
        if (section && !thing.fallbacks.has(levelName)) thing.fallbacks.set(levelName, section);
      }
    }
    return thing;
  }

  #readSection(thing: Thing, room: Room, file: WorldFile | undefined): Section | undefined {
    if (!file) return undefined;
    const state = readString(file.values.get("state")) ?? DEFAULT_STATE;
    const section: Section = { id: this.#sectionCount++, thing, room, state, entries: new Map() };
    for (const [name, list] of file.values) {
      const verb = lower(name);
      const isVerb = name === TALK || room.verbs.has(verb) || this.worldVerbs.has(verb);
      // Under an unknown name only a list of texts gets a warning, since it is probably a misspelt verb.
      if (name === "state" || !(isVerb || isListOfTexts(list))) continue;
      const items = stringsIn(list);
      if (name === TALK) section.lines = items.map((item) => this.#parse(item.text, item, room, false));
      if (name === TALK && !room.verbs.has(verb)) continue;
      if (!room.verbs.has(verb))
        list.warn("unused-verb", `${quote(name)} is not among the commands of the room ${quote(room.name)}.`);
      if (name !== TALK && items.length !== TOP_NUGGET_LEVEL) {
        list.warn(
          "entry-count",
          `${list.subject} has ${items.length} entries, not one for each of the five nugget levels.`,
        );
      }
      section.entries.set(
        verb,
        items.slice(0, TOP_NUGGET_LEVEL).map((item) => this.#readEntry(item, room, file.values.has(TALK))),
      );
    }
    return section;
  }

  #readEntry(source: JsonValue, room: Room, mayTalk: boolean): Entry {
    const written = source.text;
    const pieces = written.split("/", MAX_PARTS + 1 - Math.min(this.#partCount, MAX_PARTS));
    const parts = pieces.map((piece) => this.#parse(piece, source, room, mayTalk));
    if (parts.some((part, index) => part.kind === "text" && parts[index - 1]?.kind === "text")) {
      source.warn("cut-text", `A / cuts the text of ${source.subject} into parts, which are said one by one.`);
    }
    return { written, parts };
  }

  #parse(written: string, source: JsonValue, room: Room, mayTalk: boolean): Part {
    const isRefused = this.#partCount > MAX_PARTS || this.#mentionCount > MAX_MENTIONS;
    const whole = isRefused ? parsePart("", false) : parsePart(written, mayTalk);
    for (const part of withNested(whole)) {
      if (this.#partCount++ === MAX_PARTS)
        source.error("too-large", `The world has more than the limit of ${grouped(MAX_PARTS)} texts and instructions.`);
      if (part.kind !== "text") this.instructions.push({ part, room, source });
      this.#mentionCount += mentionsIn(part).length;
    }
    if (!isRefused && this.#mentionCount > MAX_MENTIONS)
      source.error("too-large", `The instructions name objects more than the limit of ${grouped(MAX_MENTIONS)} times.`);
    return whole;
  }
}
