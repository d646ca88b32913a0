import { Problems } from "../text/problems.js";
import { type Excerpt, linesOf, TextFile } from "../text/text-file.js";
import { firstCharacter, parseJson } from "./json/parser.js";
import type { JsonValue } from "./json/value.js";

const LINES_INSTEAD =
  "This file starts like a JSON list of commands but is none, so it was read as one command a line.";

function asStringList(file: TextFile): JsonValue | undefined {
  if (firstCharacter(file.text) !== "[") return undefined;
  const attempt = new Problems("moves");
  const list = parseJson(new TextFile(file.text, attempt));
  for (const item of list?.items() ?? []) if (item.kind !== "string") item.mustBe("text in double quotes");
  const [slip] = attempt.list();
  if (!slip) return list;
  file.problems.warn("not-a-json-list", `${LINES_INSTEAD} ${slip.message}`, { line: slip.line, column: slip.column });
  return undefined;
}

/** A script's commands as written: the strings of a JSON list, or else its lines. Blank ones are left to the caller. */
export const commandsOf = (file: TextFile): Iterable<Excerpt> => asStringList(file)?.items() ?? linesOf(file.text);

/** The text of a script, as lines unless they would be taken for JSON or a Markdown fence. */
export function scriptText(commands: readonly string[]): string {
  const text = commands.map((command) => `${command}\n`).join("");
  return /^\s*[\p{L}?]/u.test(text) || text === "" ? text : `${JSON.stringify(commands, null, 2)}\n`;
}
