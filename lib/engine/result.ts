import type { Problem } from "../text/problems.js";
import type { TextFile } from "../text/text-file.js";

/** What a reader gives: a sound value, or the problems that stand in its way. Warnings stay with the file. */
export type Result<Value> = { value: Value; problems?: undefined } | { value?: undefined; problems: Problem[] };

/**
 * A reader goes on past an error, so that one reading lists every fault. What it has gathered by then is only a
 * draft, and this is the one place where a draft becomes a value.
 */
export const resultOf = <Value>({ problems }: TextFile, draft: Value | undefined): Result<Value> =>
  draft === undefined || problems.failed ? { problems: problems.list() } : { value: draft };

export const mapResult = <From, To>(result: Result<From>, convert: (value: From) => To): Result<To> =>
  result.problems ? result : { value: convert(result.value) };
