import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createApi } from "../../../lib/api/app.js";
import { issueToken } from "../../../lib/service/admin/tokens.js";
import { filesIn, folderOf, movejudge } from "../../support/cli.js";
import { drawOf, recipeOf } from "../../support/games/recipes.js";
import { gradeFiles, ONE_LEVEL, TWO_LEVELS, zipOf } from "../../support/grading.js";
import { SteppedService } from "../../support/service/stepped.js";
import { LOSS, WIN } from "../../support/turtle.js";

const person = (name, sid) => `  - :name: ${name} Ö\n    :sid: ${sid}\n    :email: ${name}@Example.edu\n`;
const ADA = person("Ada", "'007'");
const BOB = person("Bob", "0102");
const CY = person("Cy", "");

/** As Ruby writes it, with a closing quote and the end of a document in the first column. */
const record = (number, people, time = "2027-03-01 07:59:59.861687000 -08:00") => `submission_${number}:
  :submitters:
${people}  :created_at: ${time}
  :score: 0.0
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    output: 'Traceback
      submission_9:

'
  :history:
  - :submitters:
    - :email: earlier@example.edu
    :created_at: 2020-01-01 00:00:00.000000000 Z
...
`;

const METADATA = `---\n${record(111, ADA)}${record(112, CY + BOB, "2027-03-02 16:00:01.000000000 Z")}`;
const exportOf = (metadata = METADATA) => ({
  "submission_metadata.yml": metadata,
  "submission_111/level1.txt": WIN,
  "submission_111/metadata.yml": "---",
  "submission_112/work/level1.txt": WIN,
});
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));
const LATE = { "challenge.json": '{"late": {"dueAt": "2027-03-01T16:00:00Z", "perDay": 0.1}}' };
const gist = ({ rows }) => rows.map(({ entrant, name, points }) => `${entrant} ${name} ${points}`);
const CLASS = ["ada@example.edu Ada Ö 100", "bob@example.edu Bob Ö 80", "cy@example.edu Cy Ö 80"];

describe.each([
  ["one level", ONE_LEVEL],
  ["two levels", TWO_LEVELS],
])("Gradescope's export, on %s", (_, levels) => {
  it.each([
    ["as it came", { "batches/s.zip": zipOf(under("assignment_7_export/", exportOf())) }],
    ["zipped again", { "batches/s.zip": zipOf(under("Downloads/lab 3/", exportOf())) }],
    ["without its folder", { "batches/s.zip": zipOf(exportOf()) }],
    ["as a folder", under("batches/s/", exportOf())],
    ["unpacked into a folder", under("batches/s/assignment_7_export/", exportOf())],
    ["saved on Windows", under("batches/s/", exportOf(`\ufeff${METADATA.slice(4).replaceAll("\n", "\r\n")}`))],
  ])("%s, gives each student their name and lateness, also in the service", async (_, batch) => {
    const files = { ...levels, ...LATE, ...batch };

    const graded = await gradeFiles(files);

    expect(gist(graded)).toEqual(CLASS);
    expect([graded.status.problems, graded.status.withheld]).toEqual([[], undefined]);
    expect(graded.written["results.csv"]).toContain("2027-03-01T15:59:59.861Z");
    expect((await new SteppedService().settle(files)).results()).toEqual(graded.written);
  });
});

describe("a grade from the export is withheld", () => {
  const withheldUnder = async (rules, metadata) => {
    const files = { ...ONE_LEVEL, "challenge.json": JSON.stringify(rules), ...under("batches/s/", exportOf(metadata)) };
    return ((await gradeFiles(files)).status.withheld ?? []).map(({ entrant }) => entrant.replace(/@.*/, "")).sort();
  };

  it("when its history is longer than maxAttempts allows", async () => {
    const entrants = { "ada@example.edu": { extraAttempts: 1 } };

    expect(await withheldUnder({ maxAttempts: 1, entrants })).toEqual(["bob", "cy"]);
    expect(await withheldUnder({ maxAttempts: 2 })).toEqual([]);
  });

  it("but not from a group, if one member has the extra attempts, as in the autograder", async () => {
    const entrants = { "cy@example.edu": { extraAttempts: 1 } };

    expect(await withheldUnder({ maxAttempts: 1, entrants })).toEqual(["ada"]);
  });

  it("when it is late, and Gradescope's higher score may come from an extension", async () => {
    const rules = { ...JSON.parse(LATE["challenge.json"]), extensions: { "cy@example.edu": "2027-03-02T16:00:00Z" } };

    expect(await withheldUnder(rules, METADATA.replaceAll(":score: 0.0", ":score: 100.0"))).toEqual(["bob"]);
    expect(await withheldUnder(rules, METADATA.replaceAll(":score: 0.0", ":score: 80.0"))).toEqual([]);
  });
});

it("a group may answer any member's draw, and the service follows metadata that comes later", async () => {
  const answers = {
    "submission_111/a.txt": drawOf("ada@example.edu").solution,
    "submission_112/a.txt": drawOf("cy@example.edu").solution,
  };
  const service = await new SteppedService().settle({ "settings.json": recipeOf(), ...under("batches/s/", answers) });
  expect(gist(service.json("standings.json"))).toEqual([
    "submission_111 submission_111 0",
    "submission_112 submission_112 0",
  ]);

  await service.settle({ "batches/s/submission_metadata.yml": METADATA.replace(CY, "") });
  expect(service.json("standings.json").rows.map(({ points }) => points)).toEqual([100, 0]);
  await service.settle({ "batches/s/submission_metadata.yml": METADATA });

  expect(service.json("standings.json").rows.map(({ points }) => points)).toEqual([100, 100, 100]);
  expect(service.results()).toEqual((await gradeFiles(service.inbox())).written);
});

it.each([[["bob"]], [["cy"]], [["bob", "cy"]]])(
  "a copy placed for %j settles a file for the group, as late as it was",
  async (members) => {
    const batch = under("batches/s/", { "submission_metadata.yml": METADATA, "submission_112/unnamed.txt": WIN });
    const copies = Object.fromEntries(members.map((member) => [`entries/${member}@example.edu/level1.txt`, WIN]));

    const graded = await gradeFiles({ ...TWO_LEVELS, ...LATE, ...batch, ...copies });

    expect([gist(graded), graded.status.withheld]).toEqual([CLASS.slice(1), undefined]);
  },
);

it.each(["bob", "cy"])(
  "the organiser's replay of a group's loss is on the draw of %s, which earned it",
  async (name) => {
    const { settings, solution } = drawOf(`${name}@example.edu`);
    const stepShort = JSON.stringify(JSON.parse(solution)[0].slice(0, -1));
    const batch = { "submission_metadata.yml": METADATA, "submission_112/a.txt": stepShort };
    const files = { "settings.json": recipeOf(), "challenge.json": '{"partial": 0.5}', ...under("batches/s/", batch) };
    const { store, games } = await new SteppedService().settle(files);
    const headers = { authorization: `Bearer ${await issueToken(store, { role: "organiser" }, 0)}` };
    const api = createApi({ store, games, onError: expect.unreachable });

    const answer = await api.request("/v1/challenges/c/replay?path=batches/s/submission_112/a.txt", { headers }, {});

    expect(atob((await answer.json()).settings)).toBe(settings);
  },
);

it("each member's feedback shows the draw that the group answered", () => {
  const batch = { "submission_metadata.yml": METADATA, "submission_112/a.txt": drawOf("cy@example.edu").solution };
  const cwd = folderOf({ "c/settings.json": recipeOf(), ...under("s/", batch) });

  movejudge(["grade", "c", "s", "--out", "out", "--feedback", "pages"], { cwd });

  const pages = filesIn(join(cwd, "pages"));
  expect(["bob", "cy"].map((name) => pages[`${name}@example.edu.html`].includes('"won":true'))).toEqual([true, true]);
});

it("an override is for one member of a group", async () => {
  const config = JSON.stringify({ overrides: { "cy@example.edu": { main: { points: 5 } } } });

  const graded = await gradeFiles({ ...ONE_LEVEL, "challenge.json": config, "batches/s.zip": zipOf(exportOf()) });

  expect(graded.rows.map(({ points }) => points)).toEqual([100, 100, 5]);
  expect(graded.status.problems).toEqual([]);
});

it.each([
  ["", "is missing"],
  [record(112, "  - :name: [Bob\n"), "is not valid YAML ("],
  [record(112, ""), "names no submitter"],
  [record(112, `${BOB}  - :name: Cy\n`), "names a submitter without a usable email address"],
  [record(112, BOB, "yesterday"), "has no readable time"],
  [record(112, BOB).slice(0, 85), "has no readable time"],
  [record(112, BOB) + record(112, CY), "is written twice"],
])("a damaged record withholds only its own grade: %#", async (damaged, cause) => {
  const graded = await gradeFiles({ ...ONE_LEVEL, ...under("batches/s/", exportOf(record(111, ADA) + damaged)) });

  expect(gist(graded)).toEqual([CLASS[0], "submission_112 submission_112 100"]);
  expect(graded.status.problems).toMatchObject([{ code: "bad-metadata", message: expect.stringContaining(cause) }]);
  expect(graded.status.withheld).toMatchObject([{ entrant: "submission_112", why: expect.stringContaining(cause) }]);
});

it("metadata that is not text is one problem", async () => {
  const { status } = await gradeFiles({ ...ONE_LEVEL, ...under("batches/s/", exportOf("%PDF-1.7\n\0")) });

  expect(status.problems).toMatchObject([{ message: expect.stringMatching(/cannot be read.*PDF.* 2 submissions/) }]);
});

it.each([
  { "entries/eve.zip": zipOf(under("assignment_7_export/", exportOf())) },
  { "batches/s/eve.zip": zipOf(under("assignment_7_export/", exportOf())) },
  { "batches/s.zip": zipOf({ "eve.zip": zipOf(exportOf()) }) },
  { "batches/s.zip": zipOf({ ...under("eve/", exportOf()), "zoe/level1.txt": LOSS }) },
  under("batches/s/eve/", exportOf()),
])("metadata among an entrant's own files names nobody: %#", async (files) => {
  const { rows } = await gradeFiles({ ...TWO_LEVELS, ...files });

  expect(rows.filter(({ points }) => points > 0).map(({ entrant }) => entrant)).toEqual(["eve"]);
});

it("a gradebook finds each student by address or student id, and not by Canvas's own id", () => {
  const rows = ["Ada,1,007,ada,A,", "Other,0102,55,other,A,", "Cy,3,56,CY@example.edu,A,"];
  const book = ["Student,ID,SIS User ID,SIS Login ID,Section,c (9)", "Points Possible,,,,,100", ...rows].join("\n");
  const cwd = folderOf({ ...under("c/", ONE_LEVEL), ...under("s/", exportOf()), "book.csv": book });

  const { stdout } = movejudge(["grade", "c", "s", "--out", "out", "--gradebook", "book.csv"], { cwd });

  expect(filesIn(join(cwd, "out"))["gradebook.csv"].match(/^\w+(?=,.*,100)/gm)).toEqual(["Ada", "Cy"]);
  expect(stdout).toMatch(/Not in the gradebook: .*Bob/);
});
