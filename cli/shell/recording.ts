import type { Level } from "../../lib/engine/game.js";

const wordsOf = (text: string): string[] => text.match(/\p{L}+/gu) ?? [];

const unspaced = (text: string): string => text.replace(/\s/g, "");

/** Any text is a valid script, and a recording keeps the player's slips, so at least half of it must be commands. */
function isScript(text: string, level: Level): boolean {
  const verbOf = (line: string) => line.trim().toLowerCase().split(/[\s,]/)[0];
  const state = level.start();
  const isCommand = (line: string) => {
    const isListed = level.controls.commands(state).some(({ usage }) => verbOf(usage) === verbOf(line));
    const moves = level.controls.read(line);
    // The list leaves out synonyms, which show by being carried out.
    const isTaken = typeof moves !== "string" && moves.some((move) => !state.over && !level.step(state, move));
    return isListed || isTaken;
  };
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  return lines.filter(isCommand).length >= lines.length / 2;
}

/** Whether `play` could have written this text. A walk that was broken off is one, though it may be no valid file. */
export function isRecording(text: string, level: Level): boolean {
  if (!level.moveNames) return isScript(text, level);
  const frame = wordsOf(level.writeMoves([], false));
  const moves: unknown[] = [];
  for (const word of wordsOf(text).slice(frame.length)) {
    const read = level.controls.read(word);
    if (typeof read === "string") return false;
    for (const move of read) moves.push(move);
  }
  return unspaced(level.writeMoves(moves, false)) === unspaced(text);
}
