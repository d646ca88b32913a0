import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, it } from "vitest";
import { csvText } from "../../lib/formats/csv/write.js";
import { gradeFiles, ONE_LEVEL } from "../support/grading.js";
import { times } from "../support/large-files.js";
import { WIN } from "../support/turtle.js";

it("writes the bytes that csv-stringify does", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a é",;|.\t\r\n\\') }).map((rest) => `a${rest}`);
  const cell = fc.oneof(text, fc.double({ noNaN: true }), fc.constantFrom("", undefined));
  const rows = fc.array(fc.array(cell, { minLength: 2 }), { minLength: 1 });
  fc.assert(
    fc.property(rows, fc.constantFrom(...",;\t|."), (rows, delimiter) => {
      const options = { bom: true, delimiter, record_delimiter: "windows", quoted_match: /[;,\t\r\n]/ };
      expect(csvText(rows, delimiter)).toBe(stringify(rows, options));
    }),
  );
});

it("loses no row between the pieces of a long table", () => {
  const rows = times(30_000, (index) => [index, "a"]);

  expect(csvText(rows)).toBe(`\ufeff${rows.join("\r\n")}\r\n`);
});

it.each([0, 1, 50, 101])("writes the standings of %i ranked entrants as plain JSON would", async (count) => {
  const entries = Object.fromEntries(times(count, (index) => [`e${index}.txt`, WIN]));
  const config = JSON.stringify({ title: '"rows": []', entrants: { bo: { status: "hidden" } } });

  const { standings, written } = await gradeFiles({
    ...ONE_LEVEL,
    ...entries,
    "bo.txt": WIN,
    "challenge.json": config,
  });

  expect(standings.rows).toHaveLength(count);
  expect(written["standings.json"]).toBe(`${JSON.stringify(standings, null, 2)}\n`);
});
