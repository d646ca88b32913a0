import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { fillGradebook } from "../../lib/lms/fill-gradebook.js";
import { openGradebook } from "../../lib/lms/gradebook.js";
import { readRoster } from "../../lib/lms/roster.js";
import { Problems } from "../../lib/text/problems.js";
import { gradeFiles, ONE_LEVEL, zipOf } from "../support/grading.js";
import { mutationsOf } from "../support/mutations.js";
import { LOSS, WIN } from "../support/turtle.js";
import { expectExplained, fuzz, oneOf } from "./fuzz.js";

const CANVAS = readFileSync("samples/canvas-gradebook.csv", "utf8");
const GRADEBOOKS = [
  CANVAS,
  "sep=;\r\nStudent;ID;Old (1)\r\nPoints Possible;;5\r\nOne;101;4,5\r\nTwo;102;-1\r\n",
  'Identifier,"Full name",Grade,"Maximum Grade"\n"Participant 31","Renée Three",,100.00\n"Participant 32",Four,,100.00\n',
];
const ROSTERS = [
  CANVAS,
  "Renée\nbo\ncy\n",
  'sep=;\nName;Group\n"Three; Renée";1\nbo;2\n',
  "Group\tLogin\r\n1\tada\r\n2\tbo",
];
const reaches = ["read", "refused"];

fuzz(
  "a roster with slips gives distinct names, or errors",
  { runs: 1000, inputs: oneOf(ROSTERS).chain(mutationsOf), reaches },
  (bytes) => {
    const problems = new Problems("roster");
    const names = readRoster(bytes, undefined, problems)?.map(({ entrant }) => entrant);
    expectExplained(names !== undefined, problems.list());
    if (!names) return "refused";
    expect(names.length).toBeGreaterThan(0);
    expect([...new Set(names.map((name) => name.trim()).filter(Boolean))]).toEqual(names);
    return "read";
  },
);

const POINTS_BY_ID = { 101: "100", 102: "0", 31: "100" };
const { ranking, standings } = await gradeFiles(
  {
    ...ONE_LEVEL,
    "b.zip": zipOf({ "one_101_1_a.txt": WIN, "two_102_2_a.txt": LOSS, "Renée Three_31_assignsubmission_file/a": WIN }),
  },
  "Lab 3",
);

fuzz(
  "a gradebook with slips is refused, or gives nothing but grades beside their own ids",
  { runs: 1000, inputs: oneOf(GRADEBOOKS).chain(mutationsOf), reaches },
  (bytes) => {
    const problems = new Problems("book");
    const book = openGradebook(bytes, "Lab 3", {}, problems);
    expectExplained(book !== undefined, problems.list());
    if (!book) return "refused";
    const { text, filled, withheld, excused, notListed } = fillGradebook(book, ranking, standings);
    const [headings, ...rows] = parse(text, { bom: true, delimiter: book.delimiter });
    const graded = rows.filter(([first]) => first !== "Points Possible");
    const [id, grade] = book.lms === "canvas" ? [1, headings.length - 1] : [0, headings.length - 2];
    expect(graded).toHaveLength(filled);
    for (const row of graded) expect(row[grade]).toBe(POINTS_BY_ID[/\d+$/.exec(row[id])[0]]);
    // Nobody's grade goes missing unsaid.
    expect(filled + withheld.length + notListed.length + excused.length).toBeGreaterThanOrEqual(ranking.length);
    return "read";
  },
);
