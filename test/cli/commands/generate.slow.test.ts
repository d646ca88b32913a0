import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { evaluate, generate } from "../../../lib/index.js";
import { filesIn, folderOf, movejudge, writeFiles } from "../../support/cli.js";
import { drawOf, recipeOf, SEED } from "../../support/games/recipes.js";
import { pluginPath } from "../../support/samples.js";

const linesOf = (...args) =>
  movejudge(["generate", ...args])
    .stdout.trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("generate", () => {
  it("prints the library's level first, and the same lines for the same seed", () => {
    const lines = linesOf("turtle", "--difficulty", "4", "--seed", "7", "--count", "3");

    expect(lines[0]).toEqual({
      id: expect.any(String),
      game: "turtle",
      difficulty: 4,
      ...generate({ game: "turtle", difficulty: 4, seed: 7 }),
    });
    expect(new Set(lines.flatMap(({ id, settings }) => [id, settings])).size).toBe(6);
    expect(linesOf("Turtle", "--difficulty", "4", "--seed", "7", "--count", "3")).toEqual(lines);
  });

  it.each([
    ["2..4", [], [2, 3, 4]],
    ["2..4", ["--count", "6"], [2, 2, 3, 3, 4, 4]],
    ["2..8", ["--count", "3"], [2, 5, 8]],
    ["4..2", [], [4, 3, 2]],
  ])("spreads %s %j as %j", (range, more, expected) => {
    expect(linesOf("turtle", "--difficulty", range, ...more).map(({ difficulty }) => difficulty)).toEqual(expected);
  });

  it("draws a plug-in's levels, and proves their par", () => {
    const [{ settings, solution, par }] = linesOf("jugs", "--plugin", pluginPath("jugs"));
    const cwd = folderOf({ "level.json": settings, "moves.txt": solution });

    const { stdout } = movejudge(
      ["run", "level.json", "moves.txt", "--json", "--plugin", resolve(pluginPath("jugs"))],
      { cwd },
    );

    expect(JSON.parse(stdout).runs).toMatchObject([{ won: true, steps: par }]);
  });

  it("writes a challenge that holds no solution, and that they win at par", () => {
    const cwd = folderOf();

    expect(movejudge(["generate", "turtle", "--difficulty", "2..3", "--out", "lab/"], { cwd }).status).toBe(0);

    expect(Object.keys(filesIn(join(cwd, "lab")))).toEqual([
      "challenge.json",
      "levels/level1.json",
      "levels/level2.json",
    ]);
    expect(JSON.parse(filesIn(join(cwd, "lab"))["challenge.json"]).feedback).toBe("outcome");
    expect(movejudge(["check", "lab"], { cwd })).toMatchObject({ status: 0, stderr: "" });
    expect(movejudge(["grade", "lab", "lab-solutions", "--out", "out"], { cwd })).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(JSON.parse(filesIn(join(cwd, "out"))["standings.json"]).rows).toMatchObject([{ points: 200 }]);
    expect(movejudge(["generate", "turtle", "--out", "lab"], { cwd }).stderr).toContain("lab is not empty");
  });

  it.each([
    [["chess"], 'There is no game "chess"'],
    [["turtle", "--difficulty", "11"], "from 1 to 10"],
    [["turtle", "--difficulty", "2.."], "from 1 to 10"],
  ])("refuses %j", (args, cause) => {
    expect(movejudge(["generate", ...args])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  });

  it("keeps a set apart from earlier lines and folders, and from nothing that it cannot read", () => {
    const args = ["generate", "turtle", "--seed", "a", "--count", "3"];
    const train = movejudge([...args, "--prompt"]).stdout;
    const cwd = folderOf({
      "train.jsonl": train + movejudge(["generate", "dungeon"]).stdout,
      "bad.jsonl": `${train}{"id":1}\n`,
    });

    expect(movejudge([...args, "--exclude", "train.jsonl", "--out", "lab"], { cwd }).status).toBe(0);
    const test = movejudge([...args, "--exclude", "train.jsonl", "--exclude", "lab"], { cwd }).stdout;

    const lines = (train + test)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    const inFolder = Object.values(filesIn(join(cwd, "lab/levels")));
    expect(new Set([...lines.map(({ settings }) => settings), ...inFolder]).size).toBe(9);
    expect(lines[0].prompt).toBe(generate({ game: "turtle", seed: "a", prompt: true }).prompt);
    expect(movejudge([...args, "--exclude", "bad.jsonl"], { cwd })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining('bad.jsonl, line 4: The line needs "settings"'),
    });
  });

  it("says when a difficulty has too few levels, goes on to the next, and writes no folder", () => {
    const args = [
      "generate",
      "mastermind",
      "--plugin",
      resolve(pluginPath("mastermind")),
      "--difficulty",
      "2..3",
      "--count",
      "80",
    ];
    const cwd = folderOf();

    const { status, stdout, stderr } = movejudge(args);

    expect([status, stdout.trimEnd().split("\n").length]).toEqual([2, 76]);
    expect(stderr).toContain("36 new levels of difficulty 2,");
    expect(movejudge([...args, "--out", "lab"], { cwd }).status).toBe(2);
    expect(filesIn(cwd)).toEqual({});
  });

  it("refuses a wrong difficulty in the library", () => {
    expect(() => generate({ game: "turtle", difficulty: 2.5 })).toThrow("from 1 to 10");
  });
});

describe("handout", () => {
  const WORKSHEET =
    "Identifier,Full name,Grade,Last modified (grade)\nParticipant 12,Ada_Love/lace,,-\nParticipant 13,Bo,,-\n";
  const labOf = (files = {}) => {
    const cwd = folderOf({
      "lab/levels/own.json": recipeOf(),
      "lab/levels/secret.json": drawOf("x").settings,
      ...files,
    });
    return { cwd, run: (line) => movejudge(line.split(" "), { cwd }) };
  };

  it("gives the file on which an entrant gets the report that grade gives", () => {
    const { cwd, run } = labOf({ "class.csv": 'Student,ID,Section\n"Lovelace, Ada",412,A\n' });
    const moves = drawOf("412", "own").solution;

    expect(run("handout lab --roster class.csv --out given").stdout).toContain('Left out "secret"');
    expect(run("handout lab --entrant bo --out given").status).toBe(0);
    writeFiles(cwd, { "download/lovelaceada_412_9001_own.txt": moves });
    run("grade lab download --out out");

    const given = filesIn(join(cwd, "given"));
    expect(Object.keys(given)).toEqual([
      ".movejudge-files.json",
      "412/lab.html",
      "412/own.json",
      "bo/lab.html",
      "bo/own.json",
    ]);
    expect(JSON.stringify(given)).not.toContain(SEED);
    const report = JSON.parse(filesIn(join(cwd, "out"))["batches/download/lovelaceada_412_9001_own.txt.report.json"]);
    expect(report).toEqual(evaluate({ settings: given["412/own.json"], moves }));
    expect(report.runs[0].won).toBe(true);
  });

  it("names a zip as Moodle's feedback import needs, and replaces only its own", () => {
    const { cwd, run } = labOf({ "sheet.csv": WORKSHEET, "download.zip": "PK theirs" });

    for (const _ of [1, 2]) expect(run("handout lab --roster sheet.csv --out given.zip").status).toBe(0);

    const members = unzipSync(readFileSync(join(cwd, "given.zip")));
    expect(Object.keys(members)).toEqual([
      "Ada Love lace_12_assignsubmission_file_/own.json",
      "Ada Love lace_12_assignsubmission_file_/lab.html",
      "Bo_13_assignsubmission_file_/own.json",
      "Bo_13_assignsubmission_file_/lab.html",
    ]);
    expect(Buffer.from(Object.values(members)[2]).toString()).toBe(drawOf("13", "own").settings);
    expect(run("handout lab --roster sheet.csv --out download.zip").stderr).toContain("would overwrite");
  });

  it.each([
    ["--out given", {}, "--entrant or --roster"],
    ["--entrant ../up --out given", {}, "cannot name"],
    ["--entrant ada --out lab/entries", {}, "a folder of its own"],
    ["--entrant ada --out given", { "lab/levels/own.json": recipeOf({ difficulty: 12 }) }, "difficulty"],
    ["--entrant ada --out given", { "lab/challenge.json": '{"answers": "moves.txt"}' }, 'Add a name such as "own.txt"'],
    [
      "--roster sheet.csv --out given",
      { "sheet.csv": "Identifier,Group,Grade\nParticipant 1,Red,\n" },
      "A team's download",
    ],
  ])("refuses %s with %j", (flags, files, cause) => {
    const { status, stderr } = labOf(files).run(`handout lab ${flags}`);

    expect([status > 0, stderr]).toEqual([true, expect.stringContaining(cause)]);
  });
});

it("push --rename keeps a recipe's draws", () => {
  const cwd = folderOf({ "lab/levels/old.json": recipeOf(), "lab/entries/ada/old.txt": drawOf("ada", "old").solution });
  const push = (...more) => movejudge(["push", "lab", "--store", "store", "--out", "out", ...more], { cwd });
  push();
  writeFiles(cwd, { "lab/levels/old.json": null, "lab/entries/ada/old.txt": null, "lab/levels/new.json": recipeOf() });

  expect(push("--rename", "old=new").stderr).toContain('Add "level": "old"');
  writeFiles(cwd, { "lab/levels/new.json": recipeOf({ level: "old" }) });
  expect(push("--rename", "old=new").status).toBe(0);

  expect(JSON.parse(filesIn(join(cwd, "out"))["standings.json"]).rows).toMatchObject([{ entrant: "ada", points: 100 }]);
});
