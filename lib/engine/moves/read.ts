import { readText } from "../../text/decode.js";
import type { Problems } from "../../text/problems.js";
import { TextFile } from "../../text/text-file.js";
import type { Level, Moves } from "../game.js";

/** A valid moves file, and the text that later warnings point into. Nothing after an error. */
export function readMovesFile(
  level: Level,
  bytes: Uint8Array,
  problems: Problems,
): { moves: Moves; file: TextFile } | undefined {
  const scanned = level.scanMoves?.(bytes);
  if (scanned) return { moves: scanned, file: new TextFile("", problems) };
  const file = readText(bytes, problems);
  const moves = file && level.readMoves(file).value;
  return file && moves ? { moves, file } : undefined;
}
