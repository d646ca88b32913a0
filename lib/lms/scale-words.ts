import { plain } from "../formats/csv/cells.js";
import { type Cell, isFormula } from "../formats/csv/write.js";
import type { Problems } from "../text/problems.js";
import { listed, quote } from "../text/wording.js";

/** A word of a Moodle scale, and the least points that earn it. */
export interface Threshold {
  word: Cell;
  least: number;
}

/**
 * Whether a word is only signs, as in the scale `--, -, +, ++`. It is harmless as a formula, and must be written
 * unchanged.
 */
const isSigns = (word: string): boolean => /^[-+]+[\d.]*$/.test(word);

function exampleFor(scale: string[]): string {
  const thresholds = scale.map((word, index) => `${word}=${Math.round((100 * index) / scale.length)}`);
  return `Give the least points for each word, as in --words "${thresholds.join(",")}".`;
}

/** Reads `Fail=0,Pass=50`, highest threshold first. There are no thresholds where the gradebook takes points. */
export function readThresholds(
  scale: string[] | undefined,
  words: string | undefined,
  problems: Problems,
): Threshold[] | undefined {
  if (!scale) {
    if (words === undefined) return undefined;
    return problems.error(
      "bad-words",
      "--words is for a Moodle worksheet with a scale, but this gradebook takes points.",
    );
  }
  const takes = `This assignment is graded on a scale, so Moodle takes only ${listed(scale.map(quote), "or")}.`;
  if (words === undefined) return problems.error("scale", `${takes} ${exampleFor(scale)}`);
  const thresholds: Threshold[] = [];
  for (const part of words.split(",").map(plain).filter(Boolean)) {
    const [, typed, points] = /^(.+?) ?= ?(\d+(?:\.\d+)?)$/.exec(part) ?? [];
    const word =
      scale.find((each) => each === typed) ?? scale.find((each) => each.toLowerCase() === typed?.toLowerCase());
    const refuse = (cause: string) => problems.error("bad-words", `${quote(part)} in --words ${cause}`);
    if (typed === undefined) return refuse(`is not a word and its points. ${exampleFor(scale)}`);
    if (word === undefined) return refuse(`is not on the scale. ${takes}`);
    if (isFormula(word) && !isSigns(word))
      return refuse("would run as a formula in a spreadsheet. Rename it in Moodle.");
    if (thresholds.some(({ least }) => least === Number(points))) return refuse("has the same points as another word.");
    thresholds.push({ word: { verbatim: word }, least: Number(points) });
  }
  if (thresholds.length === 0) return problems.error("bad-words", `--words is empty. ${exampleFor(scale)}`);
  return thresholds.sort((a, b) => b.least - a.least);
}
