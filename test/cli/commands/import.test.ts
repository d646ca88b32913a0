import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { filesIn, folderOf, movejudge, writeFiles } from "../../support/cli.js";

const SAMPLE = "samples/sokoban.txt";
const importText = (input, out) => movejudge(["import", "-", "--out", out], { input });

describe("import", () => {
  it("makes a folder that check and grade take, beside maps of other names", () => {
    const folder = folderOf();
    const out = folderOf();

    expect(movejudge(["import", SAMPLE, "--out", folder])).toMatchObject({ status: 0, stderr: "" });
    expect(filesIn(folder)["levels/level2.xsb"]).toMatch(/Round the back.*Made for movejudge/s);
    writeFiles(folder, {
      "levels/extra.sok": "#####\n#@$.#\n#####",
      "entries/ada/Level 1.txt": "RR",
      "entries/ada/level2.txt": "urrdLL",
      "entries/ada/extra.txt": "R",
    });
    expect(movejudge(["check", folder, "--write"])).toMatchObject({ status: 0, stderr: "" });
    expect(movejudge(["grade", folder, "--out", out]).status).toBe(0);
    expect(JSON.parse(filesIn(out)["standings.json"]).rows).toMatchObject([{ entrant: "ada", points: 300, steps: 9 }]);
  });

  it("names a level that it cannot read, and adds it once it is mended", () => {
    const folder = folderOf({ "challenge.json": "{}" });
    const text = readFileSync(SAMPLE, "utf8");

    const { status, stderr } = importText(text.replace("#.@$ #", "#. $ #"), folder);

    expect(status).toBe(1);
    expect(stderr).toMatch(/14.*level2: The map has no player/);
    expect(Object.keys(filesIn(folder))).toEqual(["challenge.json", "levels/level1.xsb", "levels/level3.xsb"]);
    expect(importText(text, folder).status).toBe(0);
    expect(filesIn(folder)).toMatchObject({
      "challenge.json": "{}",
      "levels/level2.xsb": expect.stringContaining("#.@$ #"),
    });
  });

  it.each(["levels/level3.xsb", "levels/Level 3.json"])("writes nothing when %s is in the way", (path) => {
    const folder = folderOf({ [path]: "mine" });

    const { status, stderr } = movejudge(["import", SAMPLE, "--out", folder]);

    expect(status).toBe(2);
    expect(stderr).toContain(join(folder, path));
    expect(filesIn(folder)).toEqual({ [path]: "mine" });
  });

  it("refuses a file without maps", () => {
    expect(importText("Hello", folderOf())).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no Sokoban map"),
    });
  });
});
