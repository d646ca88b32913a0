import { expect, it } from "vitest";
import { resultsOf } from "../../../lib/challenge/exports/results.js";
import { gradeFiles, ONE_LEVEL, zipOf } from "../../support/grading.js";
import { WIN } from "../../support/turtle.js";

const day = (number) => `2027-03-0${number}T12:00:00.000Z`;
const late = { dueAt: day(1), perDay: 0.1 };

it.each([
  ["with no rules", {}, undefined, true],
  ["with no time", { late }, undefined, true],
  ["after the due time", { late }, day(2), true],
  ["before the due time", { late: { ...late, dueAt: day(3) } }, day(2), false],
  ["inside an extension", { late, extensions: { 7: day(3) } }, day(2), false],
  ["inside an extension given by name", { late, extensions: { ada: day(3) } }, day(2), false],
  ["inside an extension of the closing time", { closesAt: day(1), extensions: { 7: day(3) } }, day(2), false],
  ["after an extension", { late, extensions: { ada: day(3) } }, day(4), true],
  ["perhaps inside an extension", { late, extensions: { ada: day(3) } }, undefined, false],
  ["with somebody else's extension", { late, extensions: { zebedee: day(3) } }, day(2), true],
])("a file that Canvas marks late, %s", async (_, rules, sentAt, expected) => {
  const { tally, config } = await gradeFiles({
    ...ONE_LEVEL,
    "challenge.json": JSON.stringify(rules),
    "batches/b.zip": zipOf({ ada_LATE_7_1_a: WIN }),
  });
  tally.entries[0].sender.sentAt = sentAt;

  const { standings, isLate } = resultsOf(tally, config, []);

  expect([standings.rows[0].late, isLate(tally.entries[0])]).toEqual([expected, expected]);
});
