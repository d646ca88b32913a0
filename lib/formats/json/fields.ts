import { didYouMean, quote } from "../../text/wording.js";
import type { JsonValue, Member } from "./value.js";

/** Field names and keywords match in any letter case, with any spaces around them. */
export const folded = (word: string): string => word.trim().toLowerCase();

export function warnOfRepeat({ name, offset, value }: Member): void {
  value.file.warn(offset, "repeated-field", `The field ${quote(name)} is given more than once. The last one counts.`);
}

/** By custom, such a field is the author's or an editor's own. */
export const isAnnotation = (name: string): boolean => /^(?:x-|\$schema$)/i.test(name);

/** Whether a reader may pass over a field as an annotation. It is then also kept from players. */
function skipsAnnotation({ name, offset, value }: Member): boolean {
  if (!isAnnotation(name)) return false;
  value.file.annotations?.add(offset);
  return true;
}

/** The known fields of one object. */
export class Fields<Name extends string> {
  constructor(
    readonly object: JsonValue,
    readonly values: Map<Name, JsonValue>,
    /** The unknown fields that got only a warning. */
    readonly ignored: readonly Member[] = [],
  ) {}

  has(name: Name): boolean {
    return this.values.has(name);
  }

  /** `null` counts as absent. */
  optional(name: Name): JsonValue | undefined {
    const value = this.values.get(name);
    return value?.kind === "null" ? undefined : value;
  }

  /** As `optional`, for a field whose default changes results: a misspelling of it is an error. */
  defaulted(name: Name): JsonValue | undefined {
    const typo = !this.has(name) && this.ignored.find((member) => didYouMean(member.name, [name]));
    if (!typo) return this.optional(name);
    const remedy = `Correct it, or rename it ${quote(`x-${typo.name}`)} if it is only a note.`;
    return typo.value.error("unknown-field", `The field ${quote(typo.name)} may be a misspelt "${name}". ${remedy}`);
  }

  required(name: Name): JsonValue | undefined {
    return (
      this.values.get(name) ?? this.object.error("missing-field", `${this.object.subject} needs the field "${name}".`)
    );
  }
}

/** Warns of a field that the format does not have. */
export function ignoreUnknown(member: Member, known: readonly string[]): void {
  const { name, offset, value } = member;
  if (skipsAnnotation(member) || !value.file.problems.hasRoomFor("unknown-field")) return;
  const suggestion = matchName(name, known) ? "" : didYouMean(name, known);
  value.file.warn(offset, "unknown-field", `The unknown field ${quote(name)} was ignored.${suggestion}`);
}

/** Bounds the memory that an object with millions of fields takes. */
const MOST_IGNORED = 1000;

export function readFields<const Name extends string>(
  object: JsonValue | undefined,
  names: readonly Name[],
  onUnknown: (member: Member, known: readonly string[]) => void = ignoreUnknown,
): Fields<Name> | undefined {
  if (object?.kind !== "object") return object?.mustBe("an object");
  const values = new Map<Name, JsonValue>();
  const ignored: Member[] = [];
  for (const member of object.members()) {
    const name = matchName(member.name, names);
    if (name === undefined) {
      onUnknown(member, names);
      if (onUnknown === ignoreUnknown && !isAnnotation(member.name) && ignored.length < MOST_IGNORED)
        ignored.push(member);
      continue;
    }
    if (values.has(name)) warnOfRepeat(member);
    values.set(name, member.value);
  }
  return new Fields(object, values, ignored);
}

export function matchName<Name extends string>(written: string, names: readonly Name[]): Name | undefined {
  for (const name of names) if (name === written) return name;
  const wanted = folded(written);
  return names.find((name) => name.length === wanted.length && name.toLowerCase() === wanted);
}

export function hasField(object: JsonValue, names: readonly string[]): boolean {
  for (const { name } of object.members()) if (matchName(name, names)) return true;
  return false;
}

/** An object whose field names are the author's own, and so are kept as written. */
export function readDictionary(object: JsonValue | undefined): Map<string, JsonValue> | undefined {
  if (object?.kind !== "object") return object?.mustBe("an object");
  const values = new Map<string, JsonValue>();
  for (const member of object.members()) {
    if (values.has(member.name)) warnOfRepeat(member);
    values.set(member.name, member.value);
  }
  return values;
}
