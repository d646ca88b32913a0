import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeLevel } from "../../lib/engine/describe.js";
import { Episode } from "../../lib/engine/episode/episode.js";
import { Judge } from "../../lib/engine/judge.js";
import { rewardOf } from "../../lib/engine/report/reward.js";
import { turtle as turtleGame } from "../../lib/games/turtle/index.js";
import { begin, evaluate, solve } from "../../lib/index.js";
import { at, dungeon, maze, minefield, turtle, world } from "../support/games/levels.js";
import { EVERY_GAME, levelsOf, picks, SEEDED } from "../support/games/random-play.js";
import { sampleOf } from "../support/samples.js";

const lastOf = (episode, moves) => moves.map((move) => episode.step(move)).at(-1);

describe.each(EVERY_GAME.map(({ id }) => id))("an episode of %s", (game) => {
  it("has the runs that evaluate gives for its moves, and ends when they do", () => {
    const property = fc.property(
      levelsOf(game),
      picks,
      fc.integer({ min: 1, max: 80 }),
      (loaded, numbers, maxSteps) => {
        const judge = new Judge(loaded.settings, EVERY_GAME, game);
        const episode = new Episode(judge, { maxSteps });
        const played = [];
        let step = episode.latest;
        for (const number of numbers) {
          if (step.done) break;
          played.push(step.moves[number % step.moves.length]);
          step = episode.step(played.at(-1));
          expect(step.error).toBeUndefined();
        }
        const isOver = step.done && !step.truncated;
        expect(played.length).toBeLessThanOrEqual(maxSteps);
        // Moves after the end are not played, and they bring a file up to its least number of moves.
        const file = isOver && played.length > 0 ? [...played, ...Array(100).fill(played[0])] : played;
        const expected = judge.score(Buffer.from(JSON.stringify(file)));
        const { report, reward, observation } = episode.end();
        if (played.length > 0) expect(report.runs).toEqual(expected.runs);
        expect(report).toEqual(judge.score(Buffer.from(episode.answer())));
        expect(reward).toBe(report.runs[0]?.won ? 1 : 0);
        if (!loaded.level.view && !loaded.level.controls.reword)
          expect(observation).toContain(report.runs[0]?.message ?? "");
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 40 });
  });

  it("begins with the task, and is won by the sample's winning moves", () => {
    const { settings, win } = sampleOf(game);
    const judge = new Judge(settings, EVERY_GAME, game);
    const episode = new Episode(judge);
    const { moves } = judge.read(win);
    const { runs } = judge.score(win);
    const run = runs.findIndex(({ won }) => won);

    expect(episode.latest.observation).toContain(describeLevel(judge.loaded.game, judge.loaded.level));
    for (let index = moves.runEnds[run - 1] ?? 0; index < moves.runEnds[run]; index++) episode.step(moves.label(index));
    expect(episode.end()).toMatchObject({ reward: 1, report: { runs: [runs[run]] } });
  });
});

it.each([
  ["navigator", maze()],
  ["adventure", world()],
])("each line that a %s episode takes is one step of its report", (_, settings) => {
  const pieces = [
    "look",
    "use a",
    "1. ",
    "- ",
    ", ",
    ";",
    "\n",
    "\\n",
    '"',
    "'",
    "[",
    "]",
    "```",
    "#",
    "*",
    "\0",
    "é",
    " ",
  ];
  const line = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
  const written = fc.oneof(
    line,
    line.map((text) => JSON.stringify([text])),
  );
  const property = fc.property(fc.array(written, { maxLength: 8 }), (lines) => {
    const episode = begin({ settings });
    const taken = [...lines, "look"].filter((text) => !episode.step(text).error);
    expect(episode.report().runs[0].steps).toBe(taken.length);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

describe("begin", () => {
  it("tells what a move did and what is seen now", () => {
    const episode = begin({ settings: turtle() });

    expect(episode.step("1. **move**")).toEqual({
      observation: "The turtle walks East to (1, 0) safely.\nPosition: (1, 0) | Facing: East",
      moves: ["Move", "Turn"],
      done: false,
    });
    expect(episode.step("m")).toMatchObject({ done: true, reward: 1 });
    expect(episode).toMatchObject({ done: true, moves: [], observation: expect.stringMatching(/Success$/) });
    expect(episode.step("m")).toEqual({ error: "The episode is over." });
  });

  it.each(["Jump", "", "m m", "m\nm", "m".repeat(10_001), undefined])(
    "changes nothing for an unreadable move",
    (move) => {
      const episode = begin({ settings: turtle() });
      const { observation } = episode;

      expect(episode.step(move)).toEqual({ error: expect.any(String) });
      expect(episode.observation).toBe(observation);
      expect(episode.answer()).toBe("[[]]\n");
    },
  );

  it("gives the report of invalid settings, and does not throw", () => {
    const episode = begin({ settings: "{}" });

    expect(episode).toMatchObject({ done: true, error: expect.stringContaining("fit none of the games") });
    expect(episode.report()).toEqual(evaluate({ settings: "{}", moves: "" }));
  });

  it("counts a win that is shorter than a file must be, but pads no unfinished walk", () => {
    const route = [..."RRRUUU"];

    expect(lastOf(begin({ settings: minefield() }), route)).toMatchObject({
      reward: 1,
      report: { runs: [{ steps: 6 }] },
    });
    expect(lastOf(begin({ settings: minefield(), maxSteps: 5 }), route.slice(0, 5))).toMatchObject({
      truncated: true,
      reward: 0,
      report: { status: "invalid-moves" },
    });
  });

  it("stops at the most commands that a script may hold", () => {
    const last = lastOf(begin({ settings: world() }), Array(10_000).fill("use a"));

    expect(last).toMatchObject({ truncated: true, report: { runs: [{ steps: 10_000 }] } });
  });

  it("does not call a win on the last allowed move truncated", () => {
    expect(lastOf(begin({ settings: turtle(), maxSteps: 2 }), ["m", "m"])).not.toHaveProperty("truncated");
    expect(() => begin({ settings: turtle(), maxSteps: 0 })).toThrow(RangeError);
  });

  it("is done at once on a level that is won from the start", () => {
    const episode = begin({ settings: dungeon([at("exit", 1, 0)], 3, "enemies") });

    expect(episode.done).toBe(true);
    expect(episode.end().reward).toBe(1);
  });

  it("rewards by par with analysis", () => {
    const settings = turtle(9, { exitPosition: { tile: "6,0" } });

    expect(solve({ settings }).steps).toBe(6);
    expect(lastOf(begin({ settings, analyse: true }), [..."ttttmmmmmm"]).reward).toBe(0.6);
  });
});

it("an episode ends when it passes the work budget, with the report that refuses its moves", () => {
  const readLevel = (settings) => {
    const level = turtleGame.readLevel(settings).value;
    const step = (state, move, emit) => {
      state.work += 300_000_000;
      return level.step(state, move, emit);
    };
    return { value: { ...level, step } };
  };
  const episode = new Episode(new Judge(Buffer.from(turtle()), [{ ...turtleGame, readLevel }]));

  expect(lastOf(episode, [..."ttt"]).done).toBe(false);
  expect(episode.step("t")).toMatchObject({
    truncated: true,
    reward: 0,
    report: { problems: [{ code: "too-large" }] },
  });
});

describe("an episode of a plug-in", () => {
  const counting = {
    id: "counting",
    read: (json) => json,
    moves: ["add", "break"],
    start: () => ({ count: 0 }),
    step(_, { count }, move) {
      if (move === "break") throw new Error("broken");
      return { count: count + 1 };
    },
    verdict: ({ goal }, { count }) => ({ won: count >= goal }),
  };

  it("throws the plug-in's mistake, and stays as it was", () => {
    const episode = begin({ game: counting, settings: '{"goal": 1}' });

    expect(() => episode.step("break")).toThrow(/failed in step/);
    expect(episode.step("add")).toMatchObject({ reward: 1, report: { runs: [{ steps: 1 }] } });
  });

  it("goes on after a win under an objective, until it is ended", () => {
    const verdict = ({ goal }, { count }) => ({ won: count >= goal, score: count });
    const episode = begin({ game: { ...counting, objective: "max", verdict }, settings: '{"goal": 1}' });

    expect(lastOf(episode, ["add", "add"])).toMatchObject({ done: false, observation: "count: 2\nScore: 2" });
    expect(episode.end()).toMatchObject({ reward: 1, report: { runs: [{ score: 2 }] } });
  });

  it("ends where no move is legal, and loses by an illegal one", () => {
    const moves = (_, { count }) => (count < 2 ? [`add ${count}`] : []);
    const game = { ...counting, moves, parse: (text) => /^\(?(add \d)\)?$/.exec(text)?.[1] };
    const after = (...texts) => lastOf(begin({ game, settings: '{"goal": 3}', maxSteps: 2 }), texts);

    expect(after("(add 0)")).toMatchObject({ done: false, moves: ["add 1"] });
    expect(after("add 0", "add 1")).toEqual({
      observation: "count: 2\nNo legal move is left",
      done: true,
      reward: 0,
      report: evaluate({ game, settings: '{"goal": 3}', moves: "add 0\nadd 1\n" }),
    });
    expect(after("add 7")).toMatchObject({ done: true, report: { runs: [{ outcome: "illegal-move" }] } });
  });

  it("shows a large state whole, and lets the caller change the list of moves", () => {
    const game = { ...counting, step: (_, { count }) => ({ count: count + 1, trail: `${"x".repeat(500)}!` }) };
    const episode = begin({ game, settings: '{"goal": 3}' });
    episode.moves.reverse();

    expect(episode.step("add")).toMatchObject({ observation: expect.stringMatching(/x!$/), moves: ["add", "break"] });
  });

  it("shows the same whatever a view hides", () => {
    const game = {
      ...counting,
      objective: "min",
      start: ({ goal }) => ({ count: 0, goal }),
      view: (_, { count }) => ({ count }),
      draw: ({ goal }) => `The goal is ${goal}`,
      brief: ({ goal }) => `Reach ${goal}`,
      verdict: ({ goal }, { count }) => ({ won: count >= goal, score: goal, message: `${goal - count} to go` }),
    };
    const seenWith = (goal) => {
      const episode = begin({ game, settings: JSON.stringify({ goal }) });
      return [episode.observation, episode.moves, ...["add", "ad", "add"].map(episode.step), episode.end().observation];
    };

    expect(seenWith(7)).toEqual(seenWith(9));
  });
});

it.each([
  ["a win", [{ won: true, steps: 9 }], 1],
  ["no run", [], 0],
  ["several runs", [{ won: true }, { won: false }], 0.5],
  ["a win over par", [{ won: true, steps: 10, analysis: { par: 8 } }], 0.8],
  ["a very long win", [{ won: true, steps: 99, analysis: { par: 8 } }], 0.5],
  ["a win in no steps", [{ won: true, steps: 0, analysis: { par: 0 } }], 1],
  ["a score under the highest", [{ won: true, steps: 2, score: 30, analysis: { par: 40 } }], 0.75, "max"],
  ["a score over the lowest", [{ won: true, steps: 2, score: 40, analysis: { par: 30 } }], 0.75, "min"],
  ["a loss", [{ won: false, analysis: { par: 8, progress: 0.5 } }], 0.25],
  ["a win with no proved par", [{ won: true, steps: 9, analysis: { par: null } }], 0.5],
  ["a loss with no known progress", [{ won: false, analysis: { progress: null } }], 0],
])("the reward of %s", (_, runs, reward, objective) => {
  expect(rewardOf({ runs, objective })).toBe(reward);
});
