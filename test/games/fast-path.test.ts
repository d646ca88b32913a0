import fc from "fast-check";
import { expect, it } from "vitest";
import { readMoves } from "../../lib/games/turtle/read/moves.js";
import { scanMoves } from "../../lib/games/turtle/read/scan-moves.js";
import { readText } from "../../lib/text/decode.js";
import { MAX_RUNS } from "../../lib/text/limits.js";
import { Problems } from "../../lib/text/problems.js";
import { SEEDED } from "../support/games/random-play.js";
import { mutationsOf } from "../support/mutations.js";

const spaced = (inner) =>
  fc.tuple(fc.constantFrom("", "", " ", "\r\n\t"), inner, fc.constantFrom("", "", "\n")).map((parts) => parts.join(""));
const listOf = (item) => spaced(fc.array(item, { minLength: 1, maxLength: 4 }).map((items) => `[${items}]`));
const published = fc
  .tuple(fc.constantFrom("", "\ufeff"), listOf(listOf(spaced(fc.constantFrom('"Move"', '"Turn"', '"MOVE"', '"turn"')))))
  .map((parts) => Buffer.from(parts.join("")));

function expectSameAsFullReader(bytes, scanned) {
  const problems = new Problems("moves");
  const { list, runEnds } = readMoves(readText(bytes, problems));
  expect({ list: scanned.list, runEnds: scanned.runEnds, problems: [] }).toEqual({
    list,
    runEnds,
    problems: problems.list(),
  });
}

it("takes the published form, and reads it as the full reader does", () => {
  fc.assert(
    fc.property(published, (bytes) => expectSameAsFullReader(bytes, scanMoves(bytes))),
    { ...SEEDED, numRuns: 1000 },
  );
});

it("reads anything else as the full reader does, or hands it over", () => {
  const mutated = fc.sample(published.chain(mutationsOf), { ...SEEDED, numRuns: 20_000 });
  const taken = mutated.filter((bytes) => scanMoves(bytes));

  for (const bytes of taken) expectSameAsFullReader(bytes, scanMoves(bytes));

  expect(Math.min(taken.length, mutated.length - taken.length)).toBeGreaterThan(300);
});

it("hands over a file with too many runs", () => {
  const withRuns = (runs) => Buffer.from(JSON.stringify(Array(runs).fill(["Move"])));

  expect(scanMoves(withRuns(MAX_RUNS)).runEnds).toHaveLength(MAX_RUNS);
  expect(scanMoves(withRuns(MAX_RUNS + 1))).toBeUndefined();
});
