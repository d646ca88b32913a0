// What people, programs and models write around their moves. It is overwritten with spaces, so that offsets stay true.

import { MIB } from "../text/limits.js";
import { parseNatively } from "./json/native.js";

/** Patterns are too slow and take too much memory for more text than this. */
export const MAX_DECORATED = 4 * MIB;

export const COMMENT_LINE = /^[ \t]*(?:#(?!\d+[.):]?[ \t]+\S)|\/\/).*/gm;
const COMMENT = /[ \t](?:#|\/\/)[ \t].*|^[ \t]*(?:;[ \t].*|[-=*_]{3,}[ \t]*$|(?:```|~~~)\w*[ \t]*$)/gm;
const LABEL_NOUN = "moves|commands|actions|answer|solution|plan|path|route|sequences?|steps";
const LABEL = new RegExp(
  String.raw`^[ \t]*[*_]{0,2}(?:(?:my|final) )?(?:${LABEL_NOUN})[*_]{0,2} ?[:=](?:[*_]{2}(?!\S))?`,
  "gim",
);
/** Every word that a label or a list's number may have. */
export const DECORATION_WORDS = `my|final|step|move|${LABEL_NOUN}`;
const NUMBER = String.raw`(?:(?:step|move|sequence) #?\d{1,9}[*_]{0,2}:|step \d{1,9}[.)]?|#\d{1,9}[.):]?|\(?\d{1,9}[.):])`;
const BULLET = String.raw`[-*+•‣◦▪–—>](?: \[[ x]\])?`;
/** A list's number or bullet, with the emphasis around it. */
const LIST_MARK = new RegExp(
  String.raw`^[ \t]*(?:(?:[*_]{0,2}${NUMBER}[*_]{0,2}|${BULLET})[ \t\u00a0]+){1,3}(?=\S)|^[ \t]*(?:\d{1,9}[.)]|(?:→|[-=]>) )(?=\p{L})`,
  "gimu",
);
const OPENING_LIST_MARK = new RegExp(LIST_MARK.source, "iu");
export const listMarkOf = (line: string): string | undefined => OPENING_LIST_MARK.exec(line)?.[0];
const NUMBERED_LINE = /^[ \t]*1[.)] .* 2[.)] .*/gm;
/** Emphasis, quotes and brackets count only at the edge of a word, so `2*3` and `don't` stay whole. */
const EDGE_MARKS = /(?<![\p{L}\p{N}])[*_`"'“”‘’[\]()]{1,9}|[*_`"'“”‘’[\]()]{1,9}(?![\p{L}\p{N}])/gu;
/** An arrow that follows no word could be a move itself. */
const ARROW = /(?:-{1,2}>|=>|[>→⇒⟶➔➜➡]\ufe0f?)(?<=[\p{L}\p{N}][ \t]{0,20}(?:-{1,2}>|=>|[>→⇒⟶➔➜➡]\ufe0f?))/gu;
const HYPHEN = /-(?<=(?<!\p{L})\p{L}-)(?=\p{L}(?!\p{L}))|(?<=\p{L} {1,3})[-–—](?= {1,3}\p{L})/gu;
/** Several full stops stand for moves that were left out. */
const FULL_STOP = /(?<!\.)[.!](?=\s|$)/g;

const blank = (text: string): string => " ".repeat(text.length);
const separator = (text: string): string => ",".padEnd(text.length);
export const withoutHeadings = (text: string): string => text.replace(COMMENT_LINE, blank).replace(LABEL, blank);

/** `1. up 2. up`. The numbers must count up from 1, since in `up 3. left 2.` they are repeats. */
function withoutInnerNumbers(line: string): string {
  let last = 0;
  return line.replace(/(?<!\S)(\d+)[.)](?= )/g, (mark, number) =>
    Number(number) === last + 1 ? (last++ === 0 ? blank : separator)(mark) : mark,
  );
}

export interface Spared {
  /** Names of moves or things, which stay whole even if they look like decoration. */
  names?: readonly string[];
  fullStops?: boolean;
}

function stripped(text: string, sparesFullStops = false): string {
  const words = withoutHeadings(text)
    .replace(COMMENT, blank)
    .replace(NUMBERED_LINE, withoutInnerNumbers)
    .replace(LIST_MARK, blank)
    .replace(EDGE_MARKS, blank)
    .replace(ARROW, separator)
    .replace(HYPHEN, separator)
    .replaceAll(";", ",");
  return sparesFullStops ? words : words.replace(FULL_STOP, separator);
}

const patternByNames = new WeakMap<readonly string[], RegExp | undefined>();

function patternOf(names: readonly string[]): RegExp | undefined {
  if (patternByNames.has(names)) return patternByNames.get(names);
  const choices = names
    .filter((name) => /[^\p{L}\p{N} ]/u.test(name) && stripped(`${name} x`) !== `${name} x`)
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("|");
  const pattern = choices ? new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices})(?![\\p{L}\\p{N}])`, "giu") : undefined;
  patternByNames.set(names, pattern);
  return pattern;
}

/** Plain text without its decoration. Whatever stood between two moves has become a comma. */
export function undecorated(text: string, { names, fullStops }: Spared = {}): string {
  const pattern = names && patternOf(names);
  if (!pattern) return stripped(text, fullStops);
  const masked = stripped(
    text.replace(pattern, (name) => "X".repeat(name.length)),
    fullStops,
  );
  return masked.replace(/X+/g, (mask, at) => text.slice(at, at + mask.length));
}

/** An action of a PDDL plan, such as `(stack a b)`. */
export const PDDL_ACTION = String.raw`\([ \t]*\p{L}[^()]{0,999}\)`;
/** The number or start time that a planner writes before an action, as in `0.000: (stack a b)` or `step  0: STACK A B`. */
const PLAN_TIME = /(?:^[ \t]*(?:step[ \t]+)?|(?<=[)\]])[ \t,]+)\d{1,9}(?:\.\d{1,9})?[ \t]?:(?=[ \t(])/gi;
/** The duration after an action: `[1.000]`, or `[D:1.0; C:0.1]` with its cost. */
const PLAN_DURATION = /(?<=\))[ \t]{0,99}\[(?:D:)?[\d. ]{1,20}(?:; ?C:[\d. ]{1,20})?\]/g;
/** In PDDL a semicolon starts a comment. One that directly joins two actions is taken for a separator. */
const PLAN_COMMENT = new RegExp(
  String.raw`^[ \t]*;.*|(?<=(?<![\p{L}\p{N}])${PDDL_ACTION})(?:[ \t]+;|;(?![ \t]*\()).*`,
  "u",
);

/**
 * One line without its comment, label, numbers and times. Brackets, commas and arrows stay, for a notation that has its
 * own.
 */
export const withoutMargins = (line: string): string =>
  withoutHeadings(line.replace(PLAN_DURATION, blank).replace(PLAN_COMMENT, blank))
    .replace(COMMENT, blank)
    // Only numbers with a full stop are taken off inside a line, since `2)` may be the end of `(1, 2)`.
    .replace(/^[ \t]*1\. .* 2\. .*/, withoutInnerNumbers)
    .replace(PLAN_TIME, blank)
    .replace(LIST_MARK, blank);

const WRAPPERS = [/^(.*[^.])[.!]$/s, /^([*_`]{1,3})(.+)\1$/s, /^["'“‘](.+)["'”’]$/s, /^\((.+)\)$/s, /^\[(.+)]$/s];
const MAX_WRAPPERS = 4;

/** One move as it is written, and then with each full stop, emphasis, pair of quotes or brackets taken off in turn. */
export function unwrapped(text: string): string[] {
  const layers = [text];
  for (let inner = text; layers.length <= MAX_WRAPPERS; ) {
    const outer = inner;
    inner =
      WRAPPERS.find((wrapper) => wrapper.test(outer))
        ?.exec(outer)
        ?.at(-1)
        ?.trim() ?? "";
    // In `(a) (b)` the outer brackets are no pair.
    if (!inner || /^[([][^([]*[)\]].*[)\]]$/s.test(outer)) break;
    layers.push(inner);
  }
  return layers;
}

const PYTHON_TOKEN = /"(?:[^"\\\r\n]|\\.){0,999}"|'[^'"\r\n]*'|[()]|#.*/g;

function pythonAsJson(token: string): string {
  if (token[0] === "'") return `"${token.slice(1, -1)}"`;
  if (token[0] === "#") return blank(token);
  return token === "(" ? "[" : token === ")" ? "]" : token;
}

/** The JSON in a text that holds a list or an object of quoted words, as JSON or Python writes them. */
export function quotedAsJson(text: string): string | undefined {
  const body = withoutHeadings(text);
  if (!/^[\s*`]*[[({][\s[({]*["'“‘]/.test(body)) return undefined;
  return body
    .replace(/^[\s*`]+/, (marks) => marks.replace(/\S/g, " "))
    .replace(PYTHON_TOKEN, pythonAsJson)
    .replace(/(?<=[\]}])[*`.;]{1,4}(?=\s*$)/, blank);
}

/** A list of lists of bare words as JSON, since taking its brackets off would run its runs together. */
export function nestedAsJson(text: string): string | undefined {
  const body = withoutHeadings(text);
  return /^\s*\[\s*\[/.test(body) ? body.replace(/[^\s,[\]]+/g, '"$&"').replace(/"\s+"/g, '","') : undefined;
}

/** The text that a JSON string holds, if the whole text is one. */
export const unquoted = (text: string): string | undefined =>
  /^\s*"/.test(text) ? (parseNatively(text) as string | undefined) : undefined;
