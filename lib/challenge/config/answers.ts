import picomatch from "picomatch/posix.js";
import { readList, readString } from "../../formats/json/readers.js";
import type { JsonValue } from "../../formats/json/value.js";

const MAX_PATTERN_LENGTH = 800;

const isNegated = (pattern: string): boolean => pattern.startsWith("!");

/** No path of an entry holds a backslash, so one in a pattern is Windows' separator. */
function readPattern(value: JsonValue): string | undefined {
  const written = readString(value)?.trim().normalize("NFC").replaceAll("\\", "/");
  const pattern = written?.replace(/^(!?)(?:\.?\/)+/, "$1").replace(/\/+$/, "");
  if (pattern === undefined || (!/^!*$/.test(pattern) && pattern.length <= MAX_PATTERN_LENGTH)) return pattern;
  return value.mustBe(`a pattern of 1 to ${MAX_PATTERN_LENGTH} characters, such as "answers/*.txt"`, "out-of-range");
}

/** One glob pattern, or a list of them. */
export function readAnswers(value: JsonValue | undefined): string[] | undefined {
  if (!value) return undefined;
  if (value.kind === "list" && [...value.items()].length === 0)
    return value.error(
      "out-of-range",
      `${value.subject} is empty, so no file would count. Add a pattern, or remove it.`,
    );
  return value.kind === "string" ? [readPattern(value) ?? "**"] : readList(value, readPattern);
}

/** Whether a file is an answer, given each way to read its path. */
export type AnswerTest = (readings: readonly string[]) => boolean;

/** A pattern that names a folder stands for all that is in it. */
export function answerTestOf(patterns: readonly string[]): AnswerTest {
  const matcherOf = (globs: string[]) => {
    const isMatch = picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { nocase: true, nonegate: true });
    return (path: string) => isMatch(path.normalize("NFC"));
  };
  const wanted = patterns.filter((pattern) => !isNegated(pattern));
  const isWanted = matcherOf(wanted.length > 0 ? wanted : ["**"]);
  const isRuledOut = matcherOf(patterns.filter(isNegated).map((pattern) => pattern.slice(1)));
  return (readings) => readings.some(isWanted) && !readings.some(isRuledOut);
}
