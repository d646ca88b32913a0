import { Judge } from "../engine/judge.js";
import type { Report } from "../engine/report/report.js";
import { GAMES } from "../games/index.js";

/** A file's text or its bytes. */
export type FileContent = string | Uint8Array;

export interface EvaluateOptions {
  /** `turtle`, `minefield`, `navigator`, `dungeon` or `adventure`. Left out, it is detected from the settings. */
  game?: string;
  settings: FileContent;
  moves: FileContent;
  /** Gives each run a list of its commands and what they did. */
  transcript?: boolean;
}

export function bytesOf(file: FileContent, name: string): Uint8Array {
  if (typeof file === "string") return new TextEncoder().encode(file);
  // Not `instanceof`, which fails for arrays made in another realm, such as a test runner's sandbox.
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  throw new TypeError(`"${name}" must be the file's text or a Uint8Array. Pass parsed JSON through JSON.stringify.`);
}

/**
 * Plays a moves file on its settings. A bad file gives a report that says what is wrong with it, never an exception.
 *
 * @example
 * evaluate({ settings: readFileSync("settings.json"), moves: "move turn move" }).runs[0]?.message;
 */
export function evaluate({ game, settings, moves, transcript }: EvaluateOptions): Report {
  return new Judge(bytesOf(settings, "settings"), GAMES, game ?? undefined).score(bytesOf(moves, "moves"), transcript);
}
