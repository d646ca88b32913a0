import { parse } from "jsonc-parser";
import { decode } from "../../../text/decode.js";
import type { LoggedAction } from "../log.js";

type Fields = NonNullable<LoggedAction["fields"]>;

/** As deep as `overrides.<entrant>.<level>`. */
const MAX_DEPTH = 3;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function differences(before: unknown, after: unknown, path: string[]): Fields {
  const old = JSON.stringify(before);
  const now = JSON.stringify(after);
  if (old === now) return [];
  const a = before === undefined ? {} : before;
  const b = after === undefined ? {} : after;
  if (!isObject(a) || !isObject(b) || path.length === MAX_DEPTH)
    return [{ field: path.join("."), before: old, after: now }];
  const olds = new Map(Object.entries(a));
  const nows = new Map(Object.entries(b));
  const names = [...new Set([...olds.keys(), ...nows.keys()])];
  return names.flatMap((name) => differences(olds.get(name), nows.get(name), [...path, name]));
}

function valueIn(bytes: Uint8Array | undefined): unknown {
  const decoded = bytes && decode(bytes);
  return decoded && "text" in decoded ? parse(decoded.text) : undefined;
}

/** What differs between two versions of `challenge.json`, for the log. */
export const changedFields = (before: Uint8Array | undefined, after: Uint8Array | undefined): Fields =>
  differences(valueIn(before), valueIn(after), []);
