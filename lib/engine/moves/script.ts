import { MAX_DECORATED, quotedAsJson, type Spared, undecorated } from "../../formats/decoration.js";
import { parseJson, startsLikeJson } from "../../formats/json/parser.js";
import type { JsonValue } from "../../formats/json/value.js";
import { Problems } from "../../text/problems.js";
import { type Excerpt, excerpts, linesOf, TextFile } from "../../text/text-file.js";
import { moveIn, unwrap } from "./objects.js";
import { NO_NAMES } from "./vocabulary.js";

/** What the reader needs to know of a game that takes commands. */
export interface Grammar extends Spared {
  /** Whether a line is a valid command in some state. */
  understands(command: string): boolean;
}

const LIST_FIELDS = ["moves", "commands", "actions"];
/** Matches a line of plain words. Such a line has no decoration to remove, and skipping it keeps long scripts fast. */
const PLAIN_LINE = /^(?![Ss]tep )\??[a-zA-Z]+(?:[ -][a-zA-Z]+){0,20}$/;
const JOINING_WORDS = /^(?:(?:and|then|finally) )+/i;

function* commandsInJson(root: JsonValue | undefined): Generator<Excerpt> {
  const value = unwrap(root, LIST_FIELDS);
  if (value?.kind === "string") {
    for (const { text } of linesOf(value.text)) yield { text, offset: value.offset };
    return;
  }
  if (value?.kind !== "list") return value?.mustBe("a list of commands");
  const [first, second] = value.items();
  for (const item of (first?.kind === "list" && !second ? first : value).items()) {
    const command = moveIn(item, NO_NAMES);
    if (command?.kind === "string") yield command;
    else command?.mustBe("a command in double quotes");
    if (item.file.problems.full) return;
  }
}

/**
 * Splits a script into lines or JSON items. Text that starts like a list of quoted commands must parse as one, so that
 * a truncated file gets an error and not a loss.
 */
function linesOrItems(file: TextFile): Iterable<Excerpt> {
  const { text, problems } = file;
  const mayBeJson = startsLikeJson(text) || /^\s*null\s*$/.test(text);
  if (mayBeJson && parseJson(new TextFile(text, new Problems("moves")))) return commandsInJson(parseJson(file));
  const json = text.length > MAX_DECORATED ? (mayBeJson ? text : undefined) : quotedAsJson(text);
  return json === undefined ? linesOf(text) : commandsInJson(parseJson(new TextFile(json, problems)));
}

/**
 * Splits a decorated line into commands, with offsets into the line. It gives undefined if the line is to be played as
 * it is.
 */
function commandsInLine(line: string, grammar: Grammar): Excerpt[] | undefined {
  if (line.length > MAX_DECORATED || PLAIN_LINE.test(line)) return undefined;
  if (line.trim() === "") return [];
  const parts = Array.from(excerpts(undecorated(line, grammar), /[^,\s][^,]*/g), ({ text, offset }) => ({
    text: text.trim().replace(/ +/g, " ").replace(JOINING_WORDS, ""),
    offset,
  }));
  const understood = parts.filter(({ text }) => grammar.understands(text)).length;
  // A line that is only a comment has no parts. It is dropped, or an adventure would obey any verb in it.
  if (understood > 1 || parts.length === 0) return parts;
  return understood > 0 && !grammar.understands(line) ? parts : undefined;
}

/** Yields a script's commands without their decoration. The caller must skip blank ones. */
export function* commandsOf(file: TextFile, grammar: Grammar): Generator<Excerpt> {
  for (const line of linesOrItems(file)) {
    const parts = commandsInLine(line.text, grammar);
    if (!parts) yield line;
    else for (const { text, offset } of parts) yield { text, offset: line.offset + offset };
  }
}

/** The commands of a typed line, in a form that a script which records them is read back as. */
export function typedCommands(line: string, grammar: Grammar): string[] {
  const parts = commandsInLine(line, grammar)?.map(({ text }) => text) ?? [line];
  return parts.flatMap((part) => (part.length < line.length ? typedCommands(part, grammar) : part));
}
