import { describe, expect, it } from "vitest";
import { reportText } from "../../lib/engine/report/text.js";
import { GAMES } from "../../lib/games/index.js";
import { evaluate } from "../../lib/index.js";
import { corridor, WIN } from "../support/turtle.js";

const problemsOf = (files) => evaluate({ settings: corridor(), moves: WIN, ...files }).problems;

describe("a refused file", () => {
  it.each([
    ["curly quotes", "[\n  [“Move”]]", 2, 4, /curly quote/],
    ["text after the value", '[["Move"]]\r\nthanks', 2, 1, /more text after/],
    ["a cut-off file", '[["Move",\r"Tu', 2, 1, /cut off/],
    ["a file cut off inside null", "[[nu", 1, 3, /cut off/],
    ["a file cut off inside a number", "[[1.", 1, 3, /cut off/],
    ["a left turn", "move\nmove left", 2, 6, /Three turns/],
    ["a typo", "```\nmove mvoe\n```", 2, 6, /Did you mean "move"/],
  ])("names the place and cause of %s", (_, moves, line, column, cause) => {
    expect(problemsOf({ moves })[0]).toMatchObject({
      file: "moves",
      line,
      column,
      message: expect.stringMatching(cause),
    });
  });

  it.each([
    ["%PDF-1.7\n", /PDF/],
    ["{\\rtf1 move}", /RTF/],
    ["\x89PNG\r\n\x1a\n", /PNG/],
    ["m\0o\0v\0e\0", /UTF-16/],
  ])("says what the binary file %j is", (start, kind) => {
    expect(problemsOf({ moves: Buffer.from(start, "latin1") })[0].message).toMatch(kind);
  });

  it("lists up to 20 broken rules", () => {
    expect(problemsOf({ moves: "jump ".repeat(3) })).toHaveLength(3);
    expect(problemsOf({ moves: "jump ".repeat(50) })).toHaveLength(20);
  });

  it("blames the settings when both files are bad", () => {
    expect(evaluate({ settings: "{}", moves: "jump" })).toMatchObject({ game: null, status: "invalid-settings" });
  });

  it("cannot write to the terminal", () => {
    const text = reportText(evaluate({ settings: corridor(), moves: "\x1b[2Jmove" }), GAMES);

    expect(text).toContain("Move Configuration Invalid\n");
    expect(text).not.toContain("\x1b");
  });
});

describe("a file that is read with a warning", () => {
  it("suggests the nearest field name", () => {
    const settings = corridor().replace("{", '{"exitPositon": 1,');

    expect(problemsOf({ settings })).toMatchObject([
      { code: "unknown-field", message: expect.stringContaining('"exitPosition"') },
    ]);
  });

  it("takes the last of a repeated field", () => {
    const report = evaluate({ settings: corridor().replace("{", '{"mines": ["1,0"],'), moves: WIN });

    expect(report).toMatchObject({ runs: [{ outcome: "success" }], problems: [{ code: "repeated-field" }] });
  });

  it("reads Windows-1252", () => {
    const settings = Buffer.from(`// caf\xe9\n${corridor()}`, "latin1");

    expect(evaluate({ settings, moves: WIN })).toMatchObject({ status: "scored", problems: [{ code: "encoding" }] });
  });
});
