import { describe, expect, it } from "vitest";
import { evaluate } from "../../../lib/index.js";
import { folderOf, movejudge } from "../../support/cli.js";
import { corridor, LOSS, WIN } from "../../support/turtle.js";

const run = (args, options) =>
  movejudge(["run", ...args], { cwd: folderOf({ s: corridor(), win: WIN, loss: LOSS, bad: "m\nm jump" }), ...options });

describe("run", () => {
  it("prints the text form and exits with 0 for a loss", () => {
    expect(run(["s", "loss"])).toEqual({ status: 0, stdout: "Sequence 1: Mine hit\n", stderr: "" });
  });

  it("prints the library's report, one a line", () => {
    const reports = run(["s", "win", "loss", "--json"])
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));

    expect(reports).toEqual([WIN, LOSS].map((moves) => evaluate({ settings: corridor(), moves })));
  });

  it("reads moves from standard input", () => {
    expect(run(["s", "-"], { input: WIN }).stdout).toBe("Sequence 1: Success\n");
  });

  it("names the file, line and column of an invalid move, and exits with 1", () => {
    const { status, stdout, stderr } = run(["s", "bad"]);

    expect(status).toBe(1);
    expect(stdout).toMatch(/^Move Configuration Invalid\n/);
    expect(stderr).toContain('bad, line 2, column 3: "jump" is not a move');
  });

  it("scores the other files when one is missing, and exits with 2", () => {
    expect(run(["s", "absent", "win"])).toEqual({
      status: 2,
      stdout: expect.stringContaining("Success"),
      stderr: "movejudge: There is no such file or folder: absent\n",
    });
  });

  it.each([[["s"]], [["s", "win", "--game", "chess"]], [["s", "win", "--fast"]]])(
    "exits with 2 for the usage %j",
    (args) => {
      expect(run(args)).toMatchObject({ status: 2, stdout: "" });
    },
  );
});
