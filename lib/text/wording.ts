import { distance } from "fastest-levenshtein";
import { changeInPieces } from "./long-text.js";

/** Control characters, and those that reorder or break a line, would let a file rewrite a terminal. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Users' text, made safe to print on one line. */
export function printable(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return changeInPieces(text, (piece) => piece.replace(UNPRINTABLE, escaped));
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** Users' text as it appears in a message. */
export const quote = (text: string): string => `"${printable(shortened(text, 60))}"`;

/** Thousands are grouped without asking for the locale, which would make reports differ between machines. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export function listed(items: readonly string[], lastJoin: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${lastJoin} ${items.at(-1)}`;
}

/** A sentence to append when a word looks like a misspelling of a known one, and nothing otherwise. */
export function didYouMean(word: string, names: readonly string[]): string {
  const typed = word.slice(0, 40).toLowerCase();
  const edits = names.slice(0, 200).map((name) => distance(typed, name.slice(0, 40).toLowerCase()));
  const fewest = Math.min(...edits);
  return fewest <= Math.min(2, word.length / 2) ? ` Did you mean ${quote(names[edits.indexOf(fewest)] ?? "")}?` : "";
}
