import type { GameEvent, TextEffect } from "../../lib/engine/run.js";
import { changeInPieces } from "../../lib/text/long-text.js";
import { printable } from "../../lib/text/wording.js";
import { paint } from "../terminal/output.js";

const RAINBOW = ["31", "33", "32", "36", "34", "35"];

const inRainbow = (text: string, style: string): string =>
  Array.from(text, (character, index) => paint(character, `${style}${RAINBOW[index % RAINBOW.length]}`)).join("");

/** A terminal cannot move letters, so each effect gets a look of its own. */
const EFFECTS: Record<TextEffect, (text: string) => string> = {
  none: (text) => text,
  shake: (text) => paint(text, "1;31"),
  wave: (text) => paint(text, "3;36"),
  colors: (text) => inRainbow(text, ""),
  "wave-colors": (text) => inRainbow(text, "3;"),
  spin: (text) => paint(text, "4;35"),
  pulse: (text) => paint(text, "1;33"),
  flicker: (text) => paint(text, "2"),
};

const STYLES: Record<string, string> = { refusal: "33", blocked: "33", death: "1;31", sound: "2;3", music: "2;3" };

/** An author's text keeps its line breaks and tabs, but cannot steer the terminal. */
export const safeLines = (text: string): string =>
  changeInPieces(text, (piece) => piece.replace(/[^\n\t]+/g, printable));

export function eventText({ type, text = "", spans }: GameEvent): string {
  return (
    spans?.map((span) => EFFECTS[span.effect](safeLines(span.text))).join("") ?? paint(safeLines(text), STYLES[type])
  );
}
