import fc from "fast-check";
import { expect, it } from "vitest";
import { SEEDED } from "../support/games/random-play.js";

const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
if (!(SCALE >= 1)) throw new Error("FUZZ_SCALE must be a number from 1 up.");

/**
 * A test of `check` on `runs` inputs, times FUZZ_SCALE. `check` says how each input fared, and all of `reaches` must
 * occur, so that a test whose inputs all die at the first hurdle fails.
 */
export function fuzz(name, { runs, inputs, reaches }, check) {
  const numRuns = Math.round(runs * SCALE);
  it(`${name} (${numRuns} inputs)`, { timeout: 180_000 * SCALE }, async () => {
    const reached = new Set();
    const property = fc.asyncProperty(inputs, async (input) => void reached.add(await check(input)));
    await fc.assert(property, { ...SEEDED, numRuns });

    expect([...reached]).toEqual(expect.arrayContaining(reaches));
  });
}

/** Evenly, where fast-check would favour the first and the last. */
export const oneOf = (items) => fc.noBias(fc.constantFrom(...items));

/** Words for people: nothing that steers a terminal, and no value that failed to print. */
export function expectReadable(message) {
  expect(message).toMatch(/\p{L}/u);
  expect(message).not.toMatch(/\p{Cc}|\bundefined\b|\bNaN\b|\[object /u);
}

/** A reader gives a result or says why not, never both and never neither. */
export function expectExplained(isRead, problems) {
  expect(problems.some(({ severity }) => severity === "error")).toBe(!isRead);
  for (const { message } of problems) expectReadable(message);
}
