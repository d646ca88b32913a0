import { describe, expect, it } from "vitest";
import { GAME_IDS } from "../../lib/games/index.js";
import { evaluate } from "../../lib/index.js";
import { casesOf } from "../support/games/cases.js";

const WINS = ["success", "reached-end", "escaped", "goal-met", "completed"];

const looksOf = (run) => run.transcript.flatMap((turn) => turn.events).flatMap((event) => event.sees ?? []);

describe.each(GAME_IDS)("%s", (game) => {
  it.each(casesOf(game))("$id", ({ settings, moves, expect: { status, runs } }) => {
    const report = evaluate({ game, settings, moves, transcript: true });

    expect(report).toMatchObject({ format: 1, game, status });
    if (status !== "scored") {
      expect(report.runs).toEqual([]);
      expect(report.problems[0]).toMatchObject({ severity: "error", file: status.replace("invalid-", "") });
      return;
    }
    expect(evaluate({ settings, moves, transcript: true })).toEqual(report);
    for (const run of report.runs) expect(run.won).toBe(WINS.includes(run.outcome));
    if (runs) expect(report.runs.map((run) => ({ ...run, looks: looksOf(run) }))).toMatchObject(runs);
  });
});
