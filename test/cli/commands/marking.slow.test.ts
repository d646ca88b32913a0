import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { filesIn, folderOf, movejudge } from "../../support/cli.js";
import { drawOf, recipeOf, SEED } from "../../support/games/recipes.js";
import { ONE_LEVEL, TWO_LEVELS, zipOf } from "../../support/grading.js";
import { corridor, LOSS, SLOW_WIN, WIN } from "../../support/turtle.js";

const LATE = JSON.stringify({
  timeZone: "Europe/Berlin",
  late: { dueAt: "2027-03-01 17:00", perDay: 0.1, assumeDays: 1 },
});

function graded(challenge, beside, ...flags) {
  const cwd = folderOf(beside);
  const args = ["grade", folderOf(challenge), "--out", "out", ...flags];
  const result = movejudge(args, { cwd });
  const files = filesIn(cwd);
  const rows = JSON.parse(files["out/standings.json"] ?? "{}").rows ?? [];
  return { ...result, cwd, args, files, points: Object.fromEntries(rows.map((row) => [row.entrant, row.points])) };
}

describe("--times", () => {
  const challenge = {
    ...ONE_LEVEL,
    "challenge.json": LATE,
    "entries/ada/a": WIN,
    "batches/b.zip": zipOf({ bob_LATE_7_1_a: WIN, cy_LATE_8_2_a: WIN }),
  };
  const withTimes = (table) => graded(challenge, { "t.csv": table }, "--times", "t.csv");

  it.each([
    "entrant,time\nada,2027-03-01T16:00:00Z\n7,2027-03-03T16:00:01Z\n",
    "Ada,2027-03-01 17:00\nbob,2027-03-03 17:01\n",
    "\ufeffTimestamp;Name;Note\r\n01.03.2027 17:00;ADA ;x\r\n03.03.2027 17:01;7.0;\r\n-;8;\r\n",
  ])("takes %j, and assumeDays for Canvas's LATE where it says nothing", (table) => {
    expect(withTimes(table)).toMatchObject({ status: 0, stderr: "", points: { ada: 100, 7: 70, 8: 90 } });
  });

  it.each([
    ["entrant,time\nada,3/4/2027 9:00", "is not surely one time"],
    ["entrant,time\nada,2027-03-01 9:00\nAda,2027-03-05 9:00", "has two times"],
    ["entrant,grade\nada,5", 'needs the columns "entrant" and "time"'],
  ])("refuses %j", (table, cause) => {
    expect(withTimes(table)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause), points: {} });
  });

  it("says whose time is missing or to spare", () => {
    expect(withTimes("adda,2027-03-01 17:00")).toMatchObject({
      stderr: expect.stringContaining('"adda" fits no one entrant'),
      stdout: expect.stringMatching(/Withheld 1 grade.*ada: It is not known when/s),
    });
  });
});

describe("a Moodle worksheet", () => {
  const download = zipOf({ "Ada L_1_assignsubmission_file/a": WIN, "Bo_2_assignsubmission_file/a": WIN });
  const challenge = { ...ONE_LEVEL, "challenge.json": LATE, "b.zip": download };
  const sheet = (time) =>
    `Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)
Participant 1,Ada L,,7.00,"Monday, 1 March 2027, 5:00 PM",-
Participant 2,Bo,,7.00,"${time}",-
Participant 3,Cy,,7.00,-,-`;

  it("gives the times, and with --scale the maximum", () => {
    const beside = { "s.csv": sheet("Tuesday, 2 March 2027, 5:01 PM") };

    const { points, files, stdout } = graded(challenge, beside, "--gradebook", "s.csv", "--scale");

    expect(points).toEqual({ 1: 100, 2: 80 });
    expect(files["out/gradebook.csv"]).toContain("Participant 1,Ada L,7,-\r\nParticipant 2,Bo,5.6,-\r\n");
    expect(stdout).toContain("The grades are scaled to it.");
  });

  it("withholds a late grade whose extension is only in Moodle", () => {
    const extended = `Identifier,Full name,Status,Grade,Last modified (submission),Last modified (grade)
Participant 1,Ada L,Submitted for grading,,2027-03-02 12:00,-
Participant 2,Bo,Submitted for grading - Extension granted until: 5 March 2027,,2027-03-02 12:00,-`;
    const filled = (files) => graded(files, { "s.csv": extended }, "--gradebook", "s.csv").files["out/gradebook.csv"];
    const rules = JSON.stringify({ ...JSON.parse(LATE), extensions: { 2: "2027-03-05T17:00:00+01:00" } });

    expect(filled(challenge)).toMatch(/Ada L,90,-\r\n$/);
    expect(filled({ ...challenge, "challenge.json": rules })).toContain("Bo,100,");
  });

  it("is refused for a time that cannot be read, unless --times stands in", () => {
    const beside = { "s.csv": sheet("soon"), "t.csv": "1,2027-03-01 9:00\n2,2027-03-02 9:00" };

    expect(graded(challenge, beside, "--gradebook", "s.csv")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"soon", when "Bo" handed in'),
    });
    expect(graded(challenge, beside, "--gradebook", "s.csv", "--scale", "--times", "t.csv").points).toEqual({
      1: 100,
      2: 90,
    });
  });
});

describe("a Canvas export", () => {
  const challenge = { ...ONE_LEVEL, "b.zip": zipOf({ ada_7_1_a: WIN, bo_8_2_a: WIN }) };
  const book = { "g.csv": "Student,ID,Lab (1)\nPoints Possible,,10\nAda,7,\nBo,8,EX" };
  const fill = (...flags) => graded(challenge, book, "--gradebook", "g.csv", "--column", "Lab", ...flags);

  it("with another maximum is refused until a flag says whether to scale", () => {
    expect(fill()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("out of 10, but the levels are worth 100"),
    });
    expect(fill("--no-scale").files["out/gradebook.csv"]).toContain("Ada,7,,100");
  });

  it("keeps an excused student out of canvas.csv too", () => {
    expect(fill("--scale").files["out/canvas.csv"]).toMatch(/100\r\nada,7,,100\r\n$/);
  });
});

it("deletes the moodle.csv that an earlier release wrote", () => {
  const earlier = { "out/moodle.csv": "old", "out/.movejudge-files.json": '{"format":1,"files":["moodle.csv"]}' };
  const { status, files } = graded({ ...ONE_LEVEL, "b.zip": zipOf({ "A_12_assignsubmission_file/a": WIN }) }, earlier);

  expect([status, files["out/moodle.csv"]]).toEqual([0, undefined]);
});

it("--scale rounds down to two decimals, and needs a maximum", () => {
  const challenge = {
    ...TWO_LEVELS,
    "levels/level3.json": corridor(),
    "entries/7/level1": WIN,
    "entries/7/level2": WIN,
  };
  const scale = (book) => graded(challenge, { "g.csv": book }, "--gradebook", "g.csv", "--scale");

  expect(scale("Student,ID,Lab (1)\nPoints Possible,,100\nAda,7,").files["out/gradebook.csv"]).toContain(
    "Ada,7,,66.66",
  );
  expect(scale("Student,ID,Lab (1)\nAda,7,")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no maximum"),
  });
  expect(graded(challenge, {}, "--scale")).toMatchObject({ status: 2, stderr: expect.stringContaining("--gradebook") });
});

describe("--feedback", () => {
  const dataIn = (page) => JSON.parse(/id="data">(.*?)<\/script>/.exec(page)[1]);
  const pagesUnder = (config) => {
    const entries = { "entries/ada/level1": `${LOSS}\n${SLOW_WIN}`, "entries/bob/level2": "secret" };
    const { files } = graded(
      { ...TWO_LEVELS, ...entries, "challenge.json": JSON.stringify(config) },
      {},
      "--feedback",
      "f",
    );
    return { ada: dataIn(files["f/ada.html"]), bob: dataIn(files["f/bob.html"]) };
  };

  it("tells each entrant of their own work alone, with the run that counts first", () => {
    const { ada, bob } = pagesUnder({ entrants: { bob: { status: "hidden", note: "staff" } } });

    expect(ada).toMatchObject({ name: "ada", total: { points: 100, maxPoints: 200 } });
    expect(ada.levels[0].report.runs).toMatchObject([
      { index: 1, won: true, analysis: { par: 2, gap: 4, firstMistake: 1 } },
      { index: 0, message: "Mine hit" },
    ]);
    expect(bob.levels[1].report.problems).toMatchObject([{ line: 1, column: 1 }]);
    expect(JSON.stringify(ada)).not.toMatch(/bob|secret|"replay"/);
    expect(JSON.stringify(bob)).not.toMatch(/"ada|staff/);
  });

  it("shows a level only where entrants may see it, and no result under none", () => {
    const replayed = (config) => pagesUnder(config).ada.levels[0].replay;
    const settings = Buffer.from(corridor()).toString("base64");

    expect(replayed({ feedback: "replay" })).toMatchObject({ settings });
    expect(replayed({ feedback: "none", levels: { level1: { practice: true } } })).toMatchObject({ settings });
    expect(pagesUnder({ feedback: "none", title: "t" }).ada).toEqual({
      view: "feedback",
      title: "t",
      name: "ada",
      isWithheld: false,
      levels: [
        { id: "level1", maxPoints: 100, attempts: [{ file: "level1" }] },
        { id: "level2", maxPoints: 100, attempts: [] },
      ],
      unplayed: [],
    });
  });

  it("holds an entrant's own draw, and never the seed", () => {
    const challenge = {
      "levels/one.json": recipeOf(),
      "entries/ada/one": "t",
      "challenge.json": '{"feedback": "replay"}',
    };

    const page = graded(challenge, {}, "--feedback", "f").files["f/ada.html"];

    expect(Buffer.from(dataIn(page).levels[0].replay.settings, "base64").toString()).toBe(
      drawOf("ada", "one").settings,
    );
    expect(page).not.toContain(SEED);
  });

  it("is named for the way back in a zip, and keeps entrants apart whatever their names", () => {
    const batch = zipOf({ ada_LATE_7_91_a: WIN, "Bo B_2_assignsubmission_file/a": WIN, "Cy/a": WIN, "cy/b": LOSS });
    const challenge = {
      ...ONE_LEVEL,
      "b.zip": batch,
      "challenge.json": '{"overrides": {"../x": {"main": {"points": 1}}}}',
    };

    const { cwd, args } = graded(challenge, {}, "--feedback", "out/back.zip");

    expect(Object.keys(unzipSync(readFileSync(join(cwd, "out/back.zip")))).sort()).toEqual([
      ".._x.html",
      "2.html",
      "Cy.html",
      "ada_7_91_feedback.html",
    ]);
    expect(movejudge(args, { cwd }).status).toBe(0);
  });

  it("shows nothing where one id may be two people", () => {
    const challenge = { ...ONE_LEVEL, "b.zip": zipOf({ ada_7_1_a: WIN, bob_7_2_b: LOSS }) };

    expect(dataIn(graded(challenge, {}, "--feedback", "f").files["f/7.html"])).toMatchObject({
      isWithheld: true,
      levels: [],
    });
  });

  it.each([
    ["out", "a folder of its own"],
    ["download.zip", "would overwrite"],
  ])("refuses to go to %s", (place, cause) => {
    expect(graded(ONE_LEVEL, { "download.zip": zipOf({ a: "" }) }, "--feedback", place)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});
