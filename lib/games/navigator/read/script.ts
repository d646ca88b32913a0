import type { Moves } from "../../../engine/game.js";
import { scriptedMoves } from "../../../engine/moves/codes.js";
import { commandsOf, type Grammar } from "../../../engine/moves/script.js";
import { WORK_BUDGET } from "../../../engine/play.js";
import { MAX_SETTINGS_BYTES } from "../../../text/limits.js";
import { singleSpaced } from "../../../text/long-text.js";
import type { TextFile } from "../../../text/text-file.js";
import type { Maze } from "../maze.js";

/** The work of one command, set high enough that the work budget also bounds a script's memory. */
export const WORK_PER_COMMAND = 200;

/** Internal command words for "finish" and "quit". Each holds a space, so no typed word can equal it. */
export const FINISH = "finish trade";
export const QUIT = "quit game";

const OTHER_SPELLINGS = new Map([
  ["left", "rotate left"],
  ["right", "rotate right"],
  ["forward", "move forward"],
  ["backward", "move backward"],
  ["playerstatus", "status"],
  ["player status", "status"],
  ["switchlights", "switch-lights"],
  ["restart", "reload"],
  ["list-commands", "?list"],
]);

export interface Parsed {
  word: string;
  /** The other words, with single spaces between them. */
  argument: string;
}

/** A line is cut at this length, since no item's name can be longer than the maze file. */
const LONGEST_MEANINGFUL = MAX_SETTINGS_BYTES;

function parseUncached(line: string): Parsed {
  const written = singleSpaced(line.trim(), /[ \t\u00a0]{2,}|[\t\u00a0]/g, LONGEST_MEANINGFUL).toLowerCase();
  if (written === "finish" || written === FINISH) return { word: FINISH, argument: "" };
  if (written === "quit") return { word: QUIT, argument: "" };
  const meant = OTHER_SPELLINGS.get(written) ?? written;
  const space = meant.indexOf(" ");
  const word = space < 0 ? meant : meant.slice(0, space);
  const argument = meant.slice(word.length + 1);
  return { word: word === "help" ? "?help" : word, argument };
}

const MAX_CACHED = 1000;

/** Whether a line may be cached. V8 hashes very long strings by length alone, which would make their look-ups slow. */
const canCache = (cache: Map<string, unknown>, line: string): boolean => cache.size < MAX_CACHED && line.length < 1000;

/** Makes a line parser with a cache, since a long script repeats a few lines. */
export function lineParser(): (line: string) => Parsed {
  const cache = new Map<string, Parsed>();
  return (line) => {
    const known = cache.get(line);
    if (known) return known;
    const parsed = parseUncached(line);
    if (canCache(cache, line)) cache.set(line, parsed);
    return parsed;
  };
}

export const isSkipped = (line: string): boolean => /^\s*(?:#|$)/.test(line);

export function readScript(file: TextFile, { budget }: Maze, grammar: Grammar): Moves<string> {
  const commands: string[] = [];
  const offsets: number[] = [];
  // Equal lines share one string, which spares the garbage collector a string for each.
  const met = new Map<string, string>();
  for (const { text, offset } of commandsOf(file, grammar)) {
    const known = met.get(text);
    if (known === undefined && isSkipped(text)) continue;
    if (known === undefined && canCache(met, text)) met.set(text, text);
    offsets.push(offset);
    // One command past the time limit ends the run, and one past the work budget refuses the file.
    if (commands.push(known ?? text) > Math.min(budget, WORK_BUDGET / WORK_PER_COMMAND)) break;
  }
  return scriptedMoves(commands, offsets);
}
