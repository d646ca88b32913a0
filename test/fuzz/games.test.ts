import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect } from "vitest";
import { reportSchema } from "../../lib/engine/report/schema.js";
import { reportJson, reportText } from "../../lib/engine/report/text.js";
import { GAME_IDS, GAMES } from "../../lib/games/index.js";
import { evaluate, solve } from "../../lib/index.js";
import { filesIn } from "../support/cli.js";
import { casesOf } from "../support/games/cases.js";
import { zipOf } from "../support/grading.js";
import { damageOf, mutationsOf, textMutationsOf } from "../support/mutations.js";
import { sampleOf, samplePath } from "../support/samples.js";
import { expectExplained, fuzz, oneOf } from "./fuzz.js";

function soundReport(files) {
  const report = evaluate({ ...files, transcript: true });
  // JSON writes NaN and Infinity as null.
  expect(reportSchema.parse(JSON.parse(reportJson(report)))).toEqual(report);
  expect(reportText(report, GAMES)).not.toMatch(/[^\P{Cc}\n]/u);
  expect(report.runs.length > 0).toBe(report.status === "scored");
  expectExplained(report.status === "scored", report.problems);
  return report;
}

function expectTrueSolution(settings) {
  const { result, steps, moves } = solve({ settings, maxStates: 100 });
  if (result === "solved") expect(evaluate({ settings, moves }).runs).toMatchObject([{ won: true, steps }]);
}

describe.each(GAME_IDS)("%s", (game) => {
  const { settings, win } = sampleOf(game);
  const cases = casesOf(game).filter(
    (item) => item.expect.status === "scored" && item.settings.length + item.moves.length < 5000,
  );
  const pairs = fc.oneof(fc.constant({ settings, moves: win }), oneOf(cases), oneOf(cases));
  const withSlipsIn = (part) =>
    pairs.chain((pair) =>
      mutationsOf(pair[part]).map((file) => ({ settings: pair.settings, moves: pair.moves, [part]: file })),
    );

  fuzz(
    "settings with slips give a report",
    { runs: 400, inputs: withSlipsIn("settings"), reaches: ["scored", "invalid-settings"] },
    (files) => {
      const { status } = soundReport(files);
      if (status === "scored") expectTrueSolution(files.settings);
      return status;
    },
  );

  fuzz(
    "moves with slips give a report that does not blame the settings",
    { runs: 300, inputs: withSlipsIn("moves"), reaches: ["scored", "invalid-moves"] },
    (files) => {
      const { status, problems } = soundReport({ game, ...files });
      const lines = files.moves.toString("latin1").split(/[\r\n]/).length;
      expect(status).not.toBe("invalid-settings");
      for (const { file, line = 1 } of problems) if (file === "moves") expect(line).toBeLessThanOrEqual(lines);
      return status;
    },
  );
});

describe("a zipped world", () => {
  const world = filesIn(samplePath("adventure", "settings"), null);
  const moves = readFileSync(samplePath("adventure", "win"));
  const paths = oneOf(Object.keys(world));
  const reaches = ["scored", "invalid-settings"];
  const statusOf = (files) => soundReport({ settings: zipOf(files, { level: 0 }), moves }).status;

  fuzz(
    "with slips in a file gives a report",
    { runs: 200, inputs: paths.chain((path) => mutationsOf(world[path]).map((file) => ({ [path]: file }))), reaches },
    (changed) => statusOf({ ...world, ...changed }),
  );

  fuzz(
    "with slips in a name gives a report",
    { runs: 100, inputs: paths.chain((path) => fc.tuple(fc.constant(path), textMutationsOf(path))), reaches },
    ([path, renamed]) => {
      const { [path]: file, ...others } = world;
      return statusOf({ ...others, [renamed]: file });
    },
  );

  const { runs } = evaluate({ settings: zipOf(world), moves, transcript: true });
  fuzz(
    "that is damaged is refused, or plays as it did",
    { runs: 200, inputs: damageOf(zipOf(world)), reaches },
    (settings) => {
      const report = soundReport({ settings, moves });
      if (report.status === "scored") expect(report.runs).toEqual(runs);
      return report.status;
    },
  );
});
