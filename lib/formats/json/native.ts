// Cheap checks of what `JSON.parse` gives. They never say what is wrong: the readers of `JsonValue` do that.

function countOf(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function countFields(value: unknown): number {
  let count = 0;
  for (const pending = [value]; pending.length > 0; ) {
    const next = pending.pop();
    if (Array.isArray(next)) {
      for (const item of next) if (typeof item === "object") pending.push(item);
    } else if (isObject(next)) {
      for (const name in next) {
        count++;
        if (typeof next[name] === "object") pending.push(next[name]);
      }
    }
  }
  return count;
}

/** A colon in a string also makes this false, which only costs time. */
const keepsEveryField = (value: unknown, json: string): boolean => countFields(value) === countOf(json, ":");

/** Matches all that `JSON.stringify` might write otherwise: spaces, escapes, odd or long numbers, and numeric names. */
const REWRITTEN = /[ \t\r\n\\]|-0|\d(?:[.eE]|":|\d{15})/;

/** `JSON.stringify` of a value that was parsed from `json`. Often that is `json` itself, which is quicker to see. */
export const restringified = (value: unknown, json: string): string =>
  !REWRITTEN.test(json) && keepsEveryField(value, json) ? json : JSON.stringify(value);

/** What `JSON.parse` gives, or undefined if the text is not JSON. */
export function parseNatively(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * What a quick reader is given for a file's text: its list or object, or else the text itself. It stays text if it may
 * repeat a field, since parsing would hide that. Long numbers are rounded, so a quick reader must accept none.
 */
export function quickValueOf(text: string): unknown {
  const value = /^\s*[[{]/.test(text) ? parseNatively(text) : undefined;
  return value !== undefined && keepsEveryField(value, text) ? value : text;
}

/** Whether a value is an object that has no field but these. */
export function hasOnly<const Name extends string>(
  value: unknown,
  names: readonly Name[],
): value is Partial<Record<Name, unknown>> {
  if (!isObject(value)) return false;
  for (const name in value) if (!names.includes(name as Name)) return false;
  return true;
}

/** -0 is refused, because the full readers turn it into 0. */
export const isIntegerIn = (value: unknown, least: number, most: number): value is number =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most && !Object.is(value, -0);
