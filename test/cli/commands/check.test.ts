import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GAME_IDS } from "../../../lib/games/index.js";
import { filesIn, folderOf, movejudge } from "../../support/cli.js";
import { corridor } from "../../support/turtle.js";

const WALLED_IN = corridor().replace('["0,1"]', '["0,1","1,0"]');

describe("check", () => {
  it("reports every problem at once", () => {
    const files = { "levels/a.json": WALLED_IN, "levels/b.json": "{", "challenge.json": '{"count": 1, "ties": 2}' };

    const { status, stderr } = movejudge(["check", folderOf(files)]);

    expect(status).toBe(1);
    for (const part of ["count must be", "ties must be", "b.json, line 1", '"a" cannot be won'])
      expect(stderr).toContain(part);
  });

  it("warns of a stale par, and writes the new one where the old one stood", () => {
    const config = '{\n  // ours\n  "Levels": { "Level 1": { "PAR": 5 } },\n}\n';
    const folder = folderOf({ "levels/level1.json": corridor(), "challenge.json": config });

    expect(movejudge(["check", folder])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("is 5, but it can be won in 2 steps"),
    });
    expect(movejudge(["check", folder, "--write"])).toMatchObject({ status: 0, stderr: "" });
    expect(filesIn(folder)["challenge.json"]).toMatch(/\/\/ ours\s+"Levels": \{\s+"Level 1": \{\s+"PAR": 2\s/);
  });

  it("takes a world's folder for one level", () => {
    expect(movejudge(["check", "samples/adventure/settings"]).stdout).toContain("(adventure) can be won in 9 steps");
  });
});

describe("solve", () => {
  it.each([
    [corridor(), [], 0, { result: "solved", steps: 2, moves: '[["Move","Move"]]\n' }],
    [WALLED_IN, [], 1, { result: "unsolvable" }],
    [corridor(9), ["--max-states", "3"], 0, { result: "unknown" }],
  ])("case %#", (settings, flags, status, solution) => {
    const result = movejudge(["solve", join(folderOf({ settings }), "settings"), "--json", ...flags]);

    expect([result.status, JSON.parse(result.stdout)]).toEqual([status, solution]);
  });
});

describe("init", () => {
  it.each(GAME_IDS)("starts a %s challenge that checks clean, and will not overwrite it", (game) => {
    const folder = join(folderOf(), "new");

    expect(movejudge(["init", game, folder]).stdout).toContain("The levels are hidden from entrants");
    expect(JSON.parse(readFileSync(join(folder, "challenge.json"), "utf8")).feedback).toBe("outcome");
    expect(movejudge(["check", folder])).toMatchObject({ status: 0, stderr: "" });
    expect(movejudge(["init", game, folder]).status).toBe(2);
  });

  it("starts a challenge for programs that checks clean, with a seed of its own", () => {
    const recipes = [folderOf(), folderOf()].map((folder) => {
      movejudge(["init", "--program", folder]);
      expect(movejudge(["check", folder])).toMatchObject({ status: 0, stderr: "" });
      return filesIn(folder)["levels/maze.json"];
    });

    expect(recipes[0]).not.toBe(recipes[1]);
  });

  it("draws a new seed each time", () => {
    const seeds = [folderOf(), folderOf()].map((folder) => {
      movejudge(["init", "minefield", folder]);
      return JSON.parse(filesIn(folder)["game-settings.json"]).Seed;
    });

    expect(new Set([...seeds, "meadow"]).size).toBe(3);
  });
});

it.each([
  [7, "outcome", true],
  [7, "replay", false],
  ["a longer secret", "outcome", false],
])("check on a minefield with the seed %s and %s feedback warns: %s", (Seed, feedback, warns) => {
  const folder = folderOf({
    "settings.json": JSON.stringify({ Size: 4, MineCount: 2, Seed }),
    "challenge.json": JSON.stringify({ feedback }),
  });

  expect(movejudge(["check", folder]).stderr.includes("short enough to guess")).toBe(warns);
});
