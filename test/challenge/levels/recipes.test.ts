import { describe, expect, it } from "vitest";
import { evaluate } from "../../../lib/index.js";
import { filesIn, folderOf, movejudge } from "../../support/cli.js";
import { jugsSource } from "../../support/games/jugs.js";
import { drawOf, recipeOf, SEED } from "../../support/games/recipes.js";
import { gradeFiles, zipOf } from "../../support/grading.js";
import { SteppedService } from "../../support/service/stepped.js";

const EFFICIENCY = { "settings.json": recipeOf(), "challenge.json": '{"scoring": "efficiency"}' };
const withDetour = (solution) => solution.replace("[[", '[["t","t","t","t",');

describe("a recipe", () => {
  const files = {
    ...EFFICIENCY,
    "entries/Ada/a": drawOf("ada").solution,
    "entries/bo/a": drawOf("ada").solution,
    "batches/b.zip": zipOf({ "cy_7_1_m.txt": withDetour(drawOf("7").solution) }),
  };

  it("grades each entrant on their own level, against its own par", async () => {
    const { rows, written } = await gradeFiles(files);
    const { par } = drawOf("7");

    expect(rows.map(({ entrant, points }) => [entrant, points])).toEqual([
      ["Ada", 100],
      ["7", Math.floor((100 * par) / (par + 4))],
      ["bo", 0],
    ]);
    expect(JSON.parse(written["entries/bo/a.report.json"])).toEqual(
      evaluate({ settings: drawOf("bo").settings, moves: files["entries/bo/a"] }),
    );
  });

  it("gives the same results in the service, also after its seed changes", async () => {
    const service = new SteppedService();

    for (const changes of [files, { "settings.json": recipeOf({ seed: "another secret" }) }]) {
      await service.settle(changes);
      expect(service.results()).toEqual((await gradeFiles(service.inbox())).written);
    }
  });

  it("withholds the loss of a folder whose name has a stray space, which draws another level", async () => {
    const { rows } = await gradeFiles({ ...EFFICIENCY, "entries/ada /a": drawOf("ada").solution });

    expect(rows).toMatchObject([{ points: 0, withheld: [{ why: expect.stringContaining("ends with a space") }] }]);
  });

  it("does not rank a shorter draw above a longer", async () => {
    const names = Array.from({ length: 30 }, (_, index) => `e${index}`);
    const { rows } = await gradeFiles({
      ...EFFICIENCY,
      ...Object.fromEntries(names.map((name) => [`entries/${name}/a`, drawOf(name).solution])),
    });

    expect(new Set(rows.map(({ rank }) => rank))).toEqual(new Set([1]));
    expect(new Set(rows.map(({ steps }) => steps)).size).toBeGreaterThan(1);
  });

  it("keeps its draws under a new name, given the old one", async () => {
    const { rows } = await gradeFiles({
      "levels/new.json": recipeOf({ level: "main" }),
      "entries/ada/new": drawOf("ada").solution,
    });

    expect(rows[0].points).toBe(100);
  });

  it("keeps its seed out of every result", () => {
    const folder = folderOf(files);
    const out = folderOf();
    movejudge(["grade", folder, "--out", out]);
    const encoded = Buffer.from(recipeOf()).toString("base64");

    expect(Object.values(filesIn(out)).filter((text) => text.includes(SEED) || text.includes(encoded))).toEqual([]);
    expect(filesIn(out)["index.html"]).toContain(Buffer.from(drawOf("bo").settings).toString("base64"));
    expect(movejudge(["check", folder, "--write"])).toMatchObject({
      status: 0,
      stderr: "",
      stdout: expect.stringContaining("is a recipe"),
    });
  });

  it.each([
    [{ game: "turtel" }, /Did you mean "turtle"/],
    [{ difficulty: 11 }, /from 1 to 10/],
    [{ seed: undefined }, /needs the field "seed"/],
    [{ seed: " " }, /secret/],
    [{ version: 2 }, /must be 1/],
    [{ verison: 1 }, /no field "verison"/],
  ])("with %j is refused, and costs nobody their grade", async (fields, message) => {
    const { problems, rows } = await gradeFiles({ "settings.json": recipeOf(fields), "a.txt": "m" });

    expect(problems).toMatchObject([{ severity: "error", line: 1, message: expect.stringMatching(message) }]);
    expect(rows[0].withheld).toHaveLength(1);
  });

  it("is no level by itself", () => {
    expect(evaluate({ settings: recipeOf(), moves: "m" }).problems).toMatchObject([{ code: "recipe" }]);
  });

  it.each([
    ["generate: (random) => ({ want: 1 + Math.floor(random() * 7) }),", 0, /have a par of \d+\.\n/],
    ["generate: () => ({ want: 7 }),", 1, /failed on the level "main", in generate/],
    ["", 1, /no generate function/],
  ])("for a plug-in with %j", (member, status, message) => {
    const cwd = folderOf({ "cup/settings.json": recipeOf({ game: "jugs" }), "jugs.mjs": jugsSource(member) });

    const result = movejudge(["check", "cup", "--plugin", "jugs.mjs"], { cwd });

    expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringMatching(message)]);
  });
});
