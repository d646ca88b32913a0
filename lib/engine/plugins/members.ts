// Checks a plug-in's members before any of them is called.
import { distance } from "fastest-levenshtein";
import { didYouMean, quote } from "../../text/wording.js";
import { OBJECTIVES } from "../objective.js";
import { NEEDS_PARSE } from "./moves.js";
import type { Plugin } from "./plugin.js";

const FUNCTIONS = ["start", "step", "verdict"] as const;
const OPTIONAL_FUNCTIONS = ["read", "parse", "view", "draw", "brief", "lowerBound", "scoreBound", "generate"] as const;
const MEMBERS = [...FUNCTIONS, ...OPTIONAL_FUNCTIONS, "id", "settings", "moves", "objective", "rules", "help"];

/** The members whose loss would leak a secret or change grades, each with the type of its value. */
const CRITICAL = { view: "function", parse: "function", objective: "string" } as const;
/** Ordinary names for a helper, which are only one letter away from a member. */
const ORDINARY_WORDS = ["parser", "parsed", "pause", "sparse", "purse"];

/** Whether two words differ only by case and one letter, or by two neighbours that are swapped. */
function isTypoOf(word: string, member: string): boolean {
  const typed = word.toLowerCase();
  const swapped = (at: number) =>
    member.slice(0, at) + member.charAt(at + 1) + member.charAt(at) + member.slice(at + 2);
  return distance(typed, member) <= 1 || [...member].some((_, at) => swapped(at) === typed);
}

/** A plug-in's properties, with the methods of its class if it has one. */
function propertiesOf(plugin: object): [string, PropertyDescriptor][] {
  const prototype = Object.getPrototypeOf(plugin);
  const inherited = prototype && Object.getPrototypeOf(prototype) ? propertiesOf(prototype) : [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(plugin));
  return [...own, ...inherited].filter(([name]) => name !== "constructor");
}

/** The properties that are no members. A helper is left out, and is known by being named in one of the other functions. */
function unknownPropertiesOf(plugin: object): { name: string; type: string }[] {
  const properties = propertiesOf(plugin);
  const isUsed = (name: string) =>
    properties.some(
      ([other, { value }]) =>
        other !== name &&
        typeof value === "function" &&
        String(value)
          .split(/[^\p{L}\p{N}_$]+/u)
          .includes(name),
    );
  return properties
    .filter(([name, { value }]) => value !== undefined && !MEMBERS.includes(name) && !isUsed(name))
    .map(([name, { value }]) => ({ name, type: typeof value }));
}

function misspelling(plugin: Partial<Plugin>): string | undefined {
  for (const { name, type } of unknownPropertiesOf(plugin)) {
    const [member] =
      Object.entries(CRITICAL).find(([member, wanted]) => wanted === type && isTypoOf(name, member)) ?? [];
    if (member && plugin[member as keyof Plugin] === undefined && !ORDINARY_WORDS.includes(name))
      return `Its ${quote(name)} looks like a misspelling of ${quote(member)}. Correct it, or rename it if it is a helper.`;
  }
  return undefined;
}

/** A sentence for each property that nothing uses, since it may be meant as a member. */
export function unusedMembers(plugin: Plugin): string[] {
  const absent = MEMBERS.filter((member) => plugin[member as keyof Plugin] === undefined);
  return unknownPropertiesOf(plugin).map(
    ({ name }) =>
      `The plug-in ${quote(plugin.id)} has ${quote(name)}, which movejudge ignores.${didYouMean(name, absent)}`,
  );
}

/** Why an object cannot be a plug-in, if it cannot. */
export function shapeFault(plugin: Partial<Plugin> | undefined): string | undefined {
  if (typeof plugin !== "object" || !plugin) return "Its default export must be an object that describes a game.";
  if (typeof plugin.id !== "string" || !/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u.test(plugin.id))
    return 'It needs an id of up to 64 letters, digits, ".", "_" or "-".';
  const wanted = [...FUNCTIONS, ...OPTIONAL_FUNCTIONS.filter((name) => plugin[name] !== undefined)];
  const missing = wanted.find((name) => typeof plugin[name] !== "function");
  if (missing) return `Its ${missing} must be a function.`;
  if (plugin.settings ? !plugin.settings["~standard"] : !plugin.read)
    return "It needs a read function, or a Standard Schema as its settings.";
  if (!Array.isArray(plugin.moves) && typeof plugin.moves !== "function")
    return "Its moves must be a list of names, or a function that gives one.";
  const misspelt = misspelling(plugin);
  if (misspelt) return misspelt;
  if (typeof plugin.moves === "function" && plugin.moves.length > 1 && !plugin.parse)
    return `Its moves ${NEEDS_PARSE}.`;
  if (plugin.help !== undefined && typeof plugin.help !== "string") return "Its help must be a text, in Markdown.";
  if (plugin.objective !== undefined && !OBJECTIVES.includes(plugin.objective))
    return 'Its objective must be "min" or "max".';
  if (plugin.scoreBound && !plugin.objective) return "Its scoreBound needs an objective.";
  const { rules = 1 } = plugin;
  return Number.isSafeInteger(rules) && rules > 0 ? undefined : "Its rules must be a whole number, 1 or more.";
}
