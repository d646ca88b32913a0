import { expect, it } from "vitest";
import { filesIn, folderOf, movejudge } from "../support/cli.js";
import { drawOf, recipeOf } from "../support/games/recipes.js";
import { ONE_LEVEL, TWO_LEVELS, zipOf } from "../support/grading.js";
import { sampleOf } from "../support/samples.js";
import { LOSS, SLOW_WIN, WIN } from "../support/turtle.js";

/** The data of each feedback page, by entrant. */
function pagesOf(files, config, beside = {}, ...flags) {
  const cwd = folderOf(beside);
  const challenge = folderOf({ ...files, "challenge.json": JSON.stringify(config) });
  movejudge(["grade", challenge, "--out", "out", "--feedback", "pages", ...flags], { cwd });
  const pages = Object.entries(filesIn(`${cwd}/pages`)).filter(([name]) => name.endsWith(".html"));
  return Object.fromEntries(
    pages.map(([name, html]) => [name.slice(0, -5), JSON.parse(/id="data">(.*?)<\/script>/.exec(html)[1])]),
  );
}

const ATTEMPTS = { ...ONE_LEVEL, "entries/ada/1": LOSS, "entries/ada/2": WIN, "entries/ada/3": "jump" };

it("lists the files alike under none, whichever of them counts", () => {
  const { ada } = pagesOf(ATTEMPTS, { feedback: "none" });

  expect(ada.levels).toEqual([{ id: "main", maxPoints: 100, attempts: [{ file: "1" }, { file: "2" }, { file: "3" }] }]);
});

it.each(["outcome", "replay"])(
  "under %s, tells which attempt is the last, and why a later file is none",
  (feedback) => {
    const settings = JSON.stringify({ ...JSON.parse(ONE_LEVEL["settings.json"]), secretField: 1 });
    const files = { "settings.json": settings, "entries/ada/1": WIN, "entries/ada/2": LOSS, "entries/ada/3": "jump" };

    const { ada } = pagesOf(files, { count: "last", feedback });

    expect(ada.levels[0].mark.why).toBe(
      "The last of 2 attempts counts. 1 invalid file is not counted as an attempt. Not won.",
    );
    expect(ada.levels[0].attempts).toMatchObject([
      { file: "1", state: "valid", earned: 100 },
      { file: "2", state: "counts" },
      { file: "3", state: "invalid", problems: [{ severity: "error", file: "moves" }] },
    ]);
    expect(JSON.stringify(ada).includes("secretField")).toBe(feedback === "replay");
  },
);

it("tells each member of a group about its files, on a recipe and within one member's extension", () => {
  const submitters = ["bo", "cy"].map((name) => `  - :email: ${name}@x.edu\n`).join("");
  const batch = zipOf({
    "submission_metadata.yml": `submission_1:\n  :submitters:\n${submitters}  :created_at: 2027-03-02 12:00:00 Z\n`,
    "submission_1/a.txt": drawOf("cy@x.edu").solution,
    "submission_1/b.txt": "jump",
  });
  const config = {
    late: { dueAt: "2027-03-01T12:00:00Z", perDay: 0.1 },
    extensions: { "cy@x.edu": "2027-03-03T12:00:00Z" },
  };

  const pages = pagesOf({ "settings.json": recipeOf(), "batches/b.zip": batch }, config);

  expect(Object.keys(pages)).toEqual(["bo@x.edu", "cy@x.edu"]);
  for (const { total, levels } of Object.values(pages)) {
    expect([total.points, total.won, levels[0].report.runs[0].won]).toEqual([100, 1, true]);
    expect(levels[0].attempts).toEqual([
      { file: "a.txt", state: "counts" },
      { file: "b.txt", state: "invalid", problems: [expect.objectContaining({ file: "moves" })] },
    ]);
  }
});

it("counts as won neither practice, nor a file with too many runs, nor an override", () => {
  const files = { "entries/ada/level1": WIN, "entries/ada/level2": `${LOSS}\n${WIN}`, "entries/bo/level2": WIN };
  const overrides = { ada: { level2: { points: 100 } } };

  const { ada, bo } = pagesOf(
    { ...TWO_LEVELS, ...files },
    { maxRuns: 1, levels: { level1: { practice: true } }, overrides },
  );

  expect([ada.total.won, bo.total.won]).toEqual([0, 1]);
});

it("uses the gradebook's name, and tells of a grade there only if one was filled in", () => {
  const batch = zipOf({ ada_7_1_a: WIN, bo_LATE_8_2_a: WIN, cy_9_3_a: WIN, di_10_4_a: WIN });
  const book = 'Student,ID,Lab (1)\nPoints Possible,,10\n"Lovelace, Ada",7,\n"Peep, Bo",8,\n"Young, Cy",9,EX\n';
  const config = { title: "Lab", late: { dueAt: "2027-03-01T12:00:00Z", perDay: 0.1 } };

  const pages = pagesOf({ ...ONE_LEVEL, "b.zip": batch }, config, { book }, "--gradebook", "book", "--scale");

  expect(Object.values(pages).map(({ name, total }) => [name, total.scaled?.points])).toEqual([
    ["Lovelace, Ada", 10],
    ["Peep, Bo", undefined],
    ["Young, Cy", undefined],
    ["di", undefined],
  ]);
});

it("gives the line of a script's first mistake, and an adventure's verdict without its files' names", () => {
  const adventure = sampleOf("adventure");
  const { ada } = pagesOf(
    {
      "levels/a.json": sampleOf("navigator").settings,
      "levels/b.json": adventure.settings,
      "entries/ada/a.txt": `\n\n${sampleOf("navigator").loss}`,
      "entries/ada/b.txt": adventure.loss,
    },
    {},
  );
  const [{ mistake }] = ada.levels[0].report.runs;

  expect(`\n\n${sampleOf("navigator").loss}`.split("\n")[mistake.line - 1]).toContain(mistake.command);
  expect(ada.levels[1].report.runs[0].message).not.toMatch(/ in |_/);
});

it("quotes the first mistake from its own run, and never from a native program on a hidden level", () => {
  const { ada } = pagesOf({ ...ONE_LEVEL, "entries/ada/a": `mtm\n${SLOW_WIN}` }, {});
  const { bo } = pagesOf(ONE_LEVEL, {}, {}, "--agent", `echo ${LOSS}`, "--entrant", "bo");

  expect(ada.levels[0].report.runs.map(({ mistake }) => mistake)).toEqual([{ command: "Turn" }, { command: "Turn" }]);
  expect(bo.levels[0].report.runs[0]).toMatchObject({ analysis: { firstMistake: 1 } });
  expect(JSON.stringify(bo)).not.toContain("Turn");
});
