import type { JsonValue } from "../../formats/json/value.js";
import { MAX_PROBLEMS } from "../../text/problems.js";
import { type Calls, messageOf, PluginError } from "./calls.js";
import type { Plugin, SettingsSchema, Validated } from "./plugin.js";

function plainOf(value: JsonValue): unknown {
  if (value.kind === "list") return Array.from(value.items(), plainOf);
  if (value.kind === "object")
    return Object.fromEntries(Array.from(value.members(), (member) => [member.name, plainOf(member.value)]));
  return value.kind === "string" ? value.text : JSON.parse(value.text);
}

/** The value at a path, or the nearest one above it. */
function valueAt(root: JsonValue, path: readonly PropertyKey[]): JsonValue {
  const [key, ...rest] = path;
  const child =
    typeof key === "number" ? [...root.items()][key] : [...root.members()].findLast(({ name }) => name === key)?.value;
  return child ? valueAt(child, rest) : root;
}

const keyIn = (segment: PropertyKey | { readonly key: PropertyKey }): PropertyKey =>
  typeof segment === "object" ? segment.key : segment;

function validate(schema: SettingsSchema<unknown>, settings: JsonValue, id: string, calls: Calls): unknown {
  const check = (json: unknown) =>
    calls.make({ member: "settings" }, () => schema["~standard"].validate(json)) as Validated<unknown>;
  const json = plainOf(settings);
  const bare = check(json);
  // A strict schema refuses the field "game" unless it lists it, and then it may require it.
  const isAboutGame = bare.issues?.some(({ path = [] }) => path.map(keyIn)[0] === "game");
  const result = isAboutGame ? check({ ...(json as object), game: id }) : bare;
  if (!result.issues) return result.value;
  for (const { message, path = [] } of result.issues.slice(0, MAX_PROBLEMS)) {
    const keys = path.map(keyIn);
    valueAt(settings, keys).error(
      "refused-settings",
      `${keys.length > 0 ? `${keys.map(String).join(".")}: ` : ""}${message}`,
    );
  }
  return undefined;
}

/** Freezes a level deeply, so that a `step` that tries to change it throws instead of affecting later entries. */
function freeze(value: unknown): void {
  const isPlain = Array.isArray(value) || (value && Object.getPrototypeOf(value) === Object.prototype);
  if (isPlain && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freeze);
}

/**
 * Reads settings with the plug-in's schema and `read`. A refusal is reported through `settings`, and the result must
 * then be ignored.
 */
export function readOwnLevel(plugin: Plugin, settings: JsonValue, calls: Calls): unknown {
  let level = plugin.settings ? validate(plugin.settings, settings, plugin.id, calls) : plainOf(settings);
  const { read } = plugin;
  if (read && !settings.file.problems.failed) {
    try {
      level = calls.make(
        { member: "read" },
        () => read.call(plugin, level),
        (value) => value === undefined && "It gave no level.",
      );
    } catch (error) {
      if (!(error instanceof PluginError) || error.cause === undefined) throw error;
      settings.error("refused-settings", messageOf(error.cause));
    }
  }
  freeze(level);
  return level;
}
