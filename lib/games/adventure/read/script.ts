import type { Moves } from "../../../engine/game.js";
import { scriptedMoves } from "../../../engine/moves/codes.js";
import { commandsOf, type Grammar } from "../../../engine/moves/script.js";
import type { TextFile } from "../../../text/text-file.js";
import { grouped } from "../../../text/wording.js";

const MAX_LINE = 255;
export const MAX_COMMANDS = 10_000;

export const isBlank = (line: string): boolean => /^[ \t\u00a0]*$/.test(line);

/** The error for a line that is not allowed in a script, if there is one. */
export function lineFault(line: string): [code: string, message: string] | undefined {
  if (line.length > 2 * MAX_LINE || (line.length > MAX_LINE && [...line].length > MAX_LINE)) {
    return ["too-large", `This line is longer than the limit of ${MAX_LINE} characters. Write one command a line.`];
  }
  return /[^\P{Cc}\t]/u.test(line)
    ? ["control-character", "This line holds a control character. Remove it."]
    : undefined;
}

export function readScript(file: TextFile, grammar: Grammar): Moves<string> | undefined {
  const commands: string[] = [];
  const offsets: number[] = [];
  for (const { text, offset } of commandsOf(file, grammar)) {
    const fault = lineFault(text);
    if (fault) file.error(offset, ...fault);
    if (isBlank(text)) continue;
    offsets.push(offset);
    if (commands.push(text) > MAX_COMMANDS) {
      return file.error(
        offset,
        "too-large",
        `The script has more than the limit of ${grouped(MAX_COMMANDS)} commands.`,
      );
    }
  }
  return scriptedMoves(commands, offsets);
}
