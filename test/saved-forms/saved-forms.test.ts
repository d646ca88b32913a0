import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { parseConfig } from "../../lib/challenge/config/config.js";
import { evaluate } from "../../lib/index.js";
import { fillGradebook } from "../../lib/lms/fill-gradebook.js";
import { openGradebook } from "../../lib/lms/gradebook.js";
import { readRoster } from "../../lib/lms/roster.js";
import { Problems } from "../../lib/text/problems.js";
import { filesIn } from "../support/cli.js";
import { FULL_CONFIG } from "../support/full-config.js";
import { gradeFiles, zipOf } from "../support/grading.js";
import { sampleOf } from "../support/samples.js";
import { COMMENT_FORMS, FIELD_FORMS, JSON_FORMS } from "./json.js";
import { TABLE_FORMS } from "./table.js";
import { SCRIPT_FORMS, TEXT_FORMS, TYPED_FORMS } from "./text.js";

/** The samples of plug-ins and programs are not moves of a built-in game, and have tests of their own. */
const SAMPLES = Object.fromEntries(
  Object.entries(filesIn("samples")).filter(([path]) => !/^(plugins|programs)\//.test(path)),
);
const samplesLike = (pattern) => Object.entries(SAMPLES).filter(([path]) => pattern.test(path));

/**
 * Tests each file in each form that changes it. `read(bytes, path)` gives `{result, problems}`. A form with a cause
 * must get a message that names it, and any other the clean file's result.
 */
function inEachForm(files, forms, read) {
  for (const [name, save, cause] of forms) {
    const pairs = files
      .map(([path, text]) => ({ path, clean: Buffer.from(text), saved: Buffer.from(save(text)) }))
      .filter(({ clean, saved }) => !clean.equals(saved));
    if (pairs.length === 0) continue;
    it(`with ${name} ${cause ? "names the cause" : "gives the same result"} (${pairs.length} files)`, () => {
      for (const { path, clean, saved } of pairs) {
        const { result, problems } = read(saved, path);
        const messages = `${path}: ${problems.map(({ message }) => message).join("\n")}`;
        if (cause) expect(messages).toMatch(cause);
        else expect(result, messages).toEqual(read(clean, path).result);
      }
    });
  }
}

/** Commands are echoed as they were typed, so only their events are compared. */
function played(settings, moves) {
  const { game, status, runs, problems } = evaluate({ settings, moves, transcript: true });
  const told = runs.map((run) => ({ ...run, transcript: run.transcript.map(({ events }) => events) }));
  const errors = problems.filter(({ severity }) => severity === "error").map(({ code }) => code);
  return { result: { game, status, runs: told, errors }, problems };
}

const LEVELS = samplesLike(/game-settings|levels\//);
const MOVES = samplesLike(/\/moves|entries\//);
const WORLD = samplesLike(/^adventure\/settings\//);
const CLASS_GAMES = { beach: "turtle", maze: "navigator" };

function winOf(path) {
  const [, top, level] = /^(\w+)\/(?:levels\/(\w+))?/.exec(path);
  return SAMPLES[`dungeon/entries/winner/${level}.txt`] ?? sampleOf(CLASS_GAMES[level] ?? top).win;
}

const SETTINGS = new Map(
  MOVES.map(([path]) => {
    const [, game, level] = /^(\w+)\/(?:entries\/\w+\/(\w+))?/.exec(path);
    return [path, level ? SAMPLES[`dungeon/levels/${level}.json`] : sampleOf(game).settings];
  }),
);

it("leaves no sample out", () => {
  const covered = [...LEVELS, ...MOVES, ...WORLD].map(([path]) => path);

  expect(Object.keys(SAMPLES).filter((path) => !covered.includes(path))).toEqual([
    "canvas-gradebook.csv",
    "canvas-submissions.zip",
    "class/challenge.json",
    "sokoban.txt",
    "stand-in-model.mjs",
  ]);
});

describe("settings", () => {
  inEachForm(LEVELS, [...TEXT_FORMS, ...JSON_FORMS, ...COMMENT_FORMS, ...FIELD_FORMS], (bytes, path) =>
    played(bytes, winOf(path)),
  );
});

describe("moves", () => {
  const read = (bytes, path) => played(SETTINGS.get(path), bytes);
  const like = (pattern) => MOVES.filter(([path]) => pattern.test(path));

  inEachForm(MOVES, TEXT_FORMS, read);
  // Moves, unlike settings, may be as Python prints them.
  const jsonForms = JSON_FORMS.map((form) => (form[0] === "single quotes" ? form.slice(0, 2) : form));
  inEachForm(like(/\.json$/), [...jsonForms, ...COMMENT_FORMS, ...FIELD_FORMS], read);
  inEachForm(like(/\.txt$/), TYPED_FORMS, read);
  inEachForm(like(/^(navigator|adventure)/), SCRIPT_FORMS, read);
});

describe("a file of a zipped world", () => {
  const { win } = sampleOf("adventure");
  const zipWith = (bytes, path) =>
    zipOf(
      Object.fromEntries(WORLD.map(([each, text]) => [each.slice("adventure/".length), each === path ? bytes : text])),
      { level: 0 },
    );

  const comments = COMMENT_FORMS.map(([name, save]) => [name, save, /may not hold comments/]);
  const forms = [...TEXT_FORMS, ...JSON_FORMS, ...comments];

  inEachForm(WORLD, forms, (bytes, path) => played(zipWith(bytes, path), win));
});

describe("challenge.json", () => {
  const files = [...samplesLike(/challenge\.json/), ["every field", `${JSON.stringify(FULL_CONFIG, null, 2)}\n`]];

  const refused = { "an unknown field": /"author" is not known/, "a repeated field": /more than once/ };
  const fieldForms = FIELD_FORMS.map(([name, save, cause]) => [name, save, cause ?? refused[name]]);

  inEachForm(files, [...TEXT_FORMS, ...JSON_FORMS, ...COMMENT_FORMS, ...fieldForms], (bytes, path) => {
    const levels = path === "every field" ? ["level1", "level2"] : ["beach", "cellar", "maze"];
    const { config, problems } = parseConfig(bytes, "folder", levels);
    return { result: config, problems };
  });
});

const CANVAS = SAMPLES["canvas-gradebook.csv"];

function withProblems(read) {
  const problems = new Problems("table");
  return { result: read(problems), problems: problems.list() };
}

describe("a roster", () => {
  const files = [
    ["a Canvas export", CANVAS],
    ["a class list", 'Full name,Group\n"Three, Renée",1\n"Lovelace, Ada",2\nBo Li,2\n'],
    ["student ids", 'Student ID,Name\n1001,"Three, Renée"\n1002,"Li, Bo"\n'],
    ["one column", "Name\nRenée Three\nBo Li\n"],
  ];

  inEachForm(files, [...TEXT_FORMS, ...TABLE_FORMS], (bytes) =>
    withProblems((problems) => readRoster(bytes, undefined, problems)?.map(({ entrant, name }) => [entrant, name])),
  );
});

const { ranking, standings } = await gradeFiles({
  ...filesIn("samples/class"),
  "batches/canvas.zip": readFileSync("samples/canvas-submissions.zip"),
  "batches/moodle.zip": zipOf({ "Renée Three_31_assignsubmission_file/maze.txt": sampleOf("navigator").win }),
  "entries/student6/maze.txt": sampleOf("navigator").win,
});

describe("a gradebook", () => {
  const files = [
    ["a Canvas export", CANVAS],
    ["a Canvas export without the column", CANVAS.replace(/,[^,\n]*$/gm, "")],
    [
      "a Moodle worksheet",
      'Identifier,Full name,Grade,Maximum Grade\nParticipant 31,"Three, Renée",,100.00\nParticipant 32,"Li, Bo",,100.00\n',
    ],
  ];
  // The filled copy keeps each cell as it was written, so cells are compared by what they mean.
  const meaningOf = (cell) =>
    cell
      .normalize("NFC")
      .replace(/\s+/g, " ")
      .trim()
      .toLowerCase()
      .replace(/^(\d+)[.,]0+$/, "$1");

  inEachForm(files, [...TEXT_FORMS, ...TABLE_FORMS], (bytes) =>
    withProblems((problems) => {
      const book = openGradebook(bytes, standings.title, {}, problems);
      if (!book) return undefined;
      const { text, filled, otherMaximum = "", ...names } = fillGradebook(book, ranking, standings);
      const delimiter = /^[^,]*;/.test(text) ? ";" : ",";
      const rows = [
        ...parse(text, { bom: true, delimiter }),
        [otherMaximum, names.heading],
        names.sentNothing,
        names.withheld.map(({ entrant }) => entrant),
        names.notListed,
      ];
      return { filled, rows: rows.map((row) => row.map(meaningOf)) };
    }),
  );
});
