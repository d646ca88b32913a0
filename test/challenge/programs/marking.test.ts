import { describe, expect, it } from "vitest";
import { sealEnvelope } from "../../../lib/challenge/entries/envelope.js";
import { viewFor } from "../../../lib/challenge/exports/audience.js";
import { junitXml } from "../../../lib/challenge/exports/junit.js";
import { PluginError } from "../../../lib/engine/plugins/calls.js";
import { gameOf } from "../../../lib/engine/plugins/game.js";
import { reportSchema } from "../../../lib/engine/report/schema.js";
import { solveWith } from "../../../lib/engine/solve/solve.js";
import { GAMES } from "../../../lib/games/index.js";
import mastermind from "../../../samples/plugins/mastermind/game.mjs";
import tolls from "../../../samples/plugins/tolls/game.mjs";
import { challengeOf, gradeFiles, zipOf } from "../../support/grading.js";
import { CRASHES, DAWDLES, SOLVES, scriptedRunner } from "../../support/scripted-runner.js";
import { corridor } from "../../support/turtle.js";

const recipe = (difficulty = "1..2", game = "turtle") =>
  JSON.stringify({ generate: { game, difficulty, seed: "a long secret" } });

const folder = (program = { draws: 4 }, rules = {}, level = recipe()) => ({
  "levels/maze.json": level,
  "challenge.json": JSON.stringify({ levels: { maze: { program } }, decimals: 2, ...rules }),
});

const games = [...GAMES, ...[tolls, mastermind].map((plugin) => gameOf(plugin))];

async function grade(files, runner = scriptedRunner()) {
  const results = await gradeFiles(files, "c", games, runner);
  const rows = Object.fromEntries((results.rows ?? []).map((row) => [row.entrant, row]));
  const reportOf = (path) => JSON.parse(results.written[`${path}.report.json`]);
  return { ...results, ...rows, reportOf };
}

const drawsOf = async (files) => (await challengeOf(files, "c", games).level("maze")).draws();
const settingsOf = (draws) => draws.map(({ judge }) => Buffer.from(judge.settings).toString());
const sizeOf = (settings) => JSON.parse(settings).board.rows;

/** Difficulty 1 has five rows, so of draws over "1..2" this wins every other one. */
const HALF = `JSON.parse(settings).board.rows === 5 ? ${SOLVES} : ${CRASHES}`;
const sent = (program, receivedAt) => sealEnvelope({ moves: Buffer.from(program), language: "python", receivedAt });

describe("draws", () => {
  it("differ from each other and from entrants' own levels", async () => {
    const own = await challengeOf({ "levels/maze.json": recipe(3) }).level("maze");
    const entrants = ["0", "shown", "counted", ""].map((name) => own.of(name));
    const all = settingsOf([...(await drawsOf(folder({ draws: 10, shown: 3 }, {}, recipe(3)))), ...entrants]);

    expect(new Set(all).size).toBe(17);
  });

  it("stay as they were when there are more of either kind", async () => {
    const few = settingsOf(await drawsOf(folder({ draws: 3, shown: 1 }, {}, recipe("2..8"))));
    const more = settingsOf(await drawsOf(folder({ draws: 9, shown: 2 }, {}, recipe("2..8"))));

    expect([more[0], ...more.slice(2, 5)]).toEqual(few);
  });

  it("are spread evenly over a range, however few", async () => {
    const sizes = async (draws) =>
      settingsOf(await drawsOf(folder({ draws, shown: 0 }, {}, recipe("1..3")))).map(sizeOf);

    expect(await sizes(2)).toEqual([5, 7]);
    expect((await sizes(6)).sort()).toEqual([5, 5, 6, 6, 7, 7]);
  });

  it("are the same in every release", async () => {
    expect(settingsOf(await drawsOf(folder({ draws: 1 })))).toMatchSnapshot();
  });

  it("are one on a fixed level, which is run once even if it is also shown", async () => {
    const runner = scriptedRunner();
    const files = { ...folder({ draws: 5, shown: 1 }, {}, corridor()), "entries/ada.py": SOLVES };
    const { reportOf, problems } = await grade(files, runner);

    expect(reportOf("entries/ada.py").runs.map(({ draw }) => draw.shown)).toEqual([true, false]);
    expect(runner.requests).toHaveLength(1);
    expect(problems).toMatchObject([{ code: "one-draw" }]);
  });

  it.each([
    { draws: 0 },
    { draws: 101 },
    { shown: 11 },
    { fuel: 1e15 },
    { memory: 4096 },
    { interactive: 1 },
    { drows: 2 },
  ])("refuse %j", async (program) => expect((await grade(folder(program))).config).toBeUndefined());

  it.each(["8..2", "0..3", "2..11"])("refuse the range %s", async (range) => {
    expect((await grade(folder({}, {}, recipe(range)))).problems).toMatchObject([{ code: "out-of-range" }]);
  });

  it("refuse a range on a level that takes moves, and withhold its grades", async () => {
    const { ada, problems } = await grade({ "levels/maze.json": recipe(), "entries/ada.txt": "mm" });

    expect(problems).toMatchObject([{ message: expect.stringContaining("only for programs") }]);
    expect(ada.withheld).toHaveLength(1);
  });
});

describe("a draw's run", () => {
  const runOf = async (program) => {
    const { reportOf } = await grade({ ...folder({}, {}, corridor()), "entries/ada.py": program });
    return reportSchema.parse(reportOf("entries/ada.py")).runs[0];
  };

  it.each([
    ['({ ending: "crashed", output: "mm" })', "crashed"],
    ['({ ending: "out-of-fuel", output: "mm" })', "out-of-fuel"],
    ['"searching...\\nmm"', "invalid-moves"],
    ['""', "invalid-moves"],
    ["JSON.stringify([['turn'], ['move', 'move']])", "too-many-runs"],
    ['"tm\\nmm"', "mine-hit"],
  ])("is lost with %s", async (program, outcome) => {
    expect(await runOf(program)).toMatchObject({ won: false, outcome });
  });

  it("takes several lines as one run, and keeps a moves file that replays it", async () => {
    const run = await runOf('"tttt\\r\\nmm\\r\\n"');

    expect(run).toMatchObject({ won: true, program: { ending: "exited", fuel: 7 } });
    expect(JSON.parse(run.draw.moves)).toEqual([["Turn", "Turn", "Turn", "Turn", "Move", "Move"]]);
  });
});

describe("the credit", () => {
  it("is the mean over the draws that are not shown", async () => {
    const files = { "entries/ada.py": SOLVES, "entries/bob.py": HALF, "entries/cy.py": CRASHES };
    const { ada, bob, cy, rows, standings, tally, config } = await grade({
      ...folder(undefined, { maxAttempts: 1 }),
      ...files,
    });

    expect([ada.points, bob.points, cy.points]).toEqual([100, 50, 0]);
    expect(bob.levels.maze).toMatchObject({ outcome: "crashed", why: "Won 2 of 4 draws: 100 × 2/4 = 50." });
    expect(rows.filter(({ withheld }) => withheld)).toEqual([]);
    expect(junitXml(standings, tally, config)).toContain('<failure type="crashed" message="Won 2 of 4 draws">');
  });

  const dawdlersShare = (draws) => draws.filter(({ shown }) => !shown).map(({ par }) => (100 * par) / (par + 4));
  const mean = (shares) => Math.floor((100 * shares.reduce((a, b) => a + b)) / shares.length) / 100;

  it("goes by each draw's par under efficiency", async () => {
    const files = { ...folder(undefined, { scoring: "efficiency" }), "entries/ada.py": DAWDLES };

    expect((await grade(files)).ada.points).toBe(mean(dawdlersShare(await drawsOf(files))));
  });

  it("goes by each draw's best under relative scoring, even if that entrant lost other draws", async () => {
    const files = { ...folder(undefined, { scoring: "relative" }), "entries/ada.py": DAWDLES, "entries/bob.py": HALF };
    const shares = dawdlersShare(await drawsOf(files)).map((share, draw) => (draw % 2 === 0 ? share : 100));
    const { ada, bob } = await grade(files);

    expect([ada.points, bob.points]).toEqual([mean(shares), 50]);
  });

  it("has partial credit for a loss that was played, and none for a crash", async () => {
    const short = 'best.slice(0, -1).join(" ")';
    const crashes = `({ ending: "crashed", output: ${short} })`;
    const files = { ...folder(undefined, { partial: 0.5 }), "entries/ada.py": short, "entries/bob.py": crashes };
    const shares = (await drawsOf(files)).slice(1).map(({ par }) => (50 * (par - 1)) / par);
    const { ada, bob, status } = await grade(files);

    expect([ada.points, bob.points, status.withheld]).toEqual([mean(shares), 0, undefined]);
  });

  it("chooses among whole attempts, after lateness, and never a file that is no program", async () => {
    const late = { dueAt: "2027-01-01T00:00:00Z", perDay: 0.3 };
    const files = {
      "entries/ada/maze/1.entry": sent(HALF, "2026-12-31T00:00:00Z"),
      "entries/ada/maze/2.entry": sent(SOLVES, "2027-01-02T12:00:00Z"),
      "entries/ada/notes/Main.java": "class Main {}",
    };

    expect((await grade({ ...folder(undefined, { late }), ...files })).ada.points).toBe(50);
    expect((await grade({ ...folder(undefined, { late, count: "last" }), ...files })).ada.points).toBe(40);
  });

  it("breaks ties by the draws that were won", async () => {
    const slower = HALF.replace(SOLVES, DAWDLES);
    const { ada, bob } = await grade({ ...folder(), "entries/ada.py": slower, "entries/bob.py": HALF });

    expect([ada.points, ada.rank, bob.rank, ada.steps - bob.steps]).toEqual([50, 2, 1, 8]);
  });
});

describe("in a plug-in's game", () => {
  /** Answers each draw with its best win, or with nothing where `plays` says so for that program and draw. */
  async function gradeSolvers(files, plays) {
    const draws = await drawsOf(files);
    const run = async ({ program, settings, interactive }) => {
      const index = draws.findIndex(({ judge }) =>
        Buffer.from(interactive ? judge.settings : judge.playerFile).equals(settings),
      );
      const output = plays(Buffer.from(program.files["main.py"]).toString(), index)
        ? solveWith(draws[index].judge).moves
        : "";
      return { ending: "exited", fuel: 1, errors: "", output: Buffer.from(output) };
    };
    return grade(files, { run });
  }

  it.each(["efficiency", "relative"])("scores are measured draw by draw under %s", async (scoring) => {
    const files = {
      ...folder({ draws: 4, shown: 0 }, { scoring }, recipe("1..3", "tolls")),
      "entries/ada.py": "all",
      "entries/bob.py": "one",
    };
    const pars = (await drawsOf(files)).map(({ par }) => par);
    const { ada, bob } = await gradeSolvers(files, (program, draw) => program === "all" || draw === 1);

    expect([ada.points, ada.score]).toEqual([100, pars.reduce((a, b) => a + b)]);
    expect([bob.points, bob.score]).toEqual([25, pars[1]]);
  });

  it.each([
    [3, undefined],
    [1, [expect.anything()]],
  ])("with a secret and %i draws, a second program is a second guess only at a single one", async (draws, withheld) => {
    const files = {
      ...folder({ draws, shown: 0 }, {}, recipe(1, "mastermind")),
      "entries/ada/1.py": "all",
      "entries/ada/2.py": "none",
    };
    const { ada } = await gradeSolvers(files, (program) => program === "all");

    expect([ada.points, ada.withheld]).toEqual([100, withheld]);
  });
});

describe("beside the other rules", () => {
  it("a program on a practice level earns nothing, and still hides the draws that are not shown", async () => {
    const levels = { maze: { practice: true, program: { draws: 2 } } };
    const files = { ...folder(undefined, { levels, feedback: "none" }), "entries/ada.py": SOLVES };
    const { ada, config, reportOf } = await grade(files);
    const { runs } = viewFor("entrant", config, 0).report("maze", reportOf("entries/ada.py"));

    expect([ada.points, ada.steps, ada.levels.maze.draws]).toEqual([0, 0, { won: 2, of: 2 }]);
    expect(runs.map(({ draw }) => draw?.shown)).toEqual([true, undefined, undefined]);
  });

  it("a group's members share one run of their program", async () => {
    const person = (name) => `  - :name: ${name}\n    :email: ${name}@example.edu\n`;
    const metadata = `submission_1:\n  :submitters:\n${person("ada")}${person("bob")}  :created_at: 2027-03-01 07:59:59.000000000 Z\n`;
    const runner = scriptedRunner();
    const { rows } = await grade(
      {
        ...folder(undefined, { scoring: "relative" }),
        "batches/s/submission_metadata.yml": metadata,
        "batches/s/submission_1/main.py": HALF,
      },
      runner,
    );

    expect(rows.map(({ points, withheld }) => withheld ?? points)).toEqual([50, 50]);
    expect(runner.requests).toHaveLength(5);
  });

  it.each([
    ["an import", "import numpy"],
    ["its size", " ".repeat(3 * 2 ** 20 + 1)],
    ["being a PDF", "%PDF-1.4"],
  ])("the report of a program that is refused for %s does not speak of moves in its heading", async (_, code) => {
    const { written } = await grade({ ...folder(), "entries/ada.py": code });

    expect(written["entries/ada.py.report.txt"]).toMatch(/^Program Failed\n/);
  });

  it("a flood of moves changes no mark, and is not kept", async () => {
    const { ada, bob, reportOf, written } = await grade({
      ...folder({ draws: 2 }),
      "entries/ada.py": `${SOLVES} + " turn".repeat(20_000)`,
      "entries/bob.py": `"turn ".repeat(20_000) + ${SOLVES}`,
      "entries/cy.py": SOLVES,
    });
    const movesOf = (name) =>
      reportOf(`entries/${name}.py`).runs.map(({ draw }) => draw.moves?.match(/move|turn/gi).length);

    expect([ada.points, bob.points]).toEqual([100, 100]);
    expect(movesOf("ada")).toEqual(movesOf("cy"));
    expect(movesOf("bob")).toEqual([20_000 + movesOf("cy")[0], undefined, undefined]);
    expect(written["entries/ada.py.report.json"].length).toBeLessThan(60_000);
  });

  it("an override replaces the mean", async () => {
    const { ada } = await grade({
      ...folder(undefined, { overrides: { ada: { maze: { points: 80 } } } }),
      "entries/ada.py": HALF,
    });

    expect([ada.points, ada.levels.maze.why]).toEqual([80, expect.stringContaining("in place of 50")]);
  });

  it.each([{ "levels/hand.json": corridor() }, {}])(
    "a virtual environment is left out, whatever its name",
    async (more) => {
      const environment = {
        "env/pyvenv.cfg": "home = /usr/bin",
        "env/bin/activate_this.py": CRASHES,
        "env/lib/python3.11/site-packages/pip/__main__.py": "#".repeat(5_000_000),
      };
      const { ada, bob, tally } = await grade({
        ...folder(undefined, { count: "last" }),
        ...more,
        "entries/ada.zip": zipOf({
          ...environment,
          "main.py": `files["env/maze.py"] && ${SOLVES}`,
          "env/maze.py": "1",
        }),
        "entries/bob.zip": zipOf({ ...environment, "a_star.py": SOLVES }),
      });

      expect([ada.points, ada.withheld, bob.points, bob.withheld]).toEqual([100, undefined, 100, undefined]);
      expect(tally.entries).toHaveLength(2);
    },
  );
});

describe("a grade is withheld", () => {
  it("when the runner fails, while the others are graded", async () => {
    const files = {
      ...folder(),
      "entries/ada.py": "(() => { throw new Error('No answer.') })()",
      "entries/bob.py": SOLVES,
    };
    const { ada, bob, status } = await grade(files);

    expect([ada.withheld.length, bob.points, bob.withheld]).toEqual([1, 100, undefined]);
    expect(status.failed).toMatchObject([{ reason: expect.stringContaining("No answer.") }]);
  });

  it.each([
    [{}, ["ada", "bob"]],
    [{ overrides: { ada: { maze: { points: 50 } } } }, []],
    [{ entrants: { ada: { status: "hidden" } } }, []],
  ])("under relative scoring with %j, from every winner whom a failed run might beat", async (rules, withheld) => {
    const { rows } = await grade({
      ...folder(undefined, { scoring: "relative", ...rules }),
      "entries/ada.py": "(() => { throw new Error('No answer.') })()",
      "entries/bob.py": DAWDLES,
      "entries/cy.py": CRASHES,
    });

    expect(rows.flatMap((row) => (row.withheld ? row.entrant : [])).sort()).toEqual(withheld);
  });

  it("not for a rival's win on another draw, when a moves file is in doubt on another level", async () => {
    const { ada, bob } = await grade({
      ...folder({ draws: 2 }, { scoring: "relative" }, recipe("1..10")),
      "levels/hand.json": corridor(),
      "entries/cy/hand.txt": "move\nmove\n",
      "entries/ada/main.py": `JSON.parse(settings).board.rows === 5 ? "turn ".repeat(400) + ${SOLVES} : ${CRASHES}`,
      "entries/bob/main.py": `JSON.parse(settings).board.rows === 5 ? ${CRASHES} : ${SOLVES}`,
    });

    expect([ada.points, ada.withheld, bob.points, bob.withheld]).toEqual([50, undefined, 50, undefined]);
  });

  it("when the game's plug-in fails in an episode, which is then named as the cause", async () => {
    const run = () => Promise.reject(new PluginError("maze", "step", "It threw."));
    const { ada } = await grade({ ...folder(), "entries/ada.py": SOLVES }, { run });

    expect(ada.withheld).toMatchObject([{ why: expect.stringContaining("plug-in failed") }]);
  });

  it("when the last attempt may be a module, but not when it is a later version", async () => {
    const files = { "entries/ada/planner.py": SOLVES, "entries/ada/util.py": '""' };
    const versions = { "entries/bob/try1.py": SOLVES, "entries/bob/try2.py": '""' };
    const { ada, bob } = await grade({ ...folder(undefined, { count: "last" }), ...files, ...versions });

    expect([ada.withheld.length, bob.points, bob.withheld]).toEqual([1, 0, undefined]);
  });

  it("for a shared module only if a level that takes programs has no answer", async () => {
    const { ada, bob } = await grade({
      ...folder(undefined, { levels: { maze: { program: {} }, cave: { program: {} } } }),
      "levels/cave.json": recipe(),
      "levels/hand.json": corridor(),
      "entries/ada.zip": zipOf({ "maze.py": SOLVES, "cave.py": SOLVES, "util.py": "1" }),
      "entries/bob.zip": zipOf({ "maze.py": SOLVES, "util.py": "1" }),
    });

    expect([ada.points, ada.withheld]).toEqual([200, undefined]);
    expect(bob.withheld).toMatchObject([{ why: expect.stringMatching(/answer to "cave"\.$/) }]);
  });

  it("not when a whole download loses, which under a handout would be suspicious", async () => {
    const download = zipOf(Object.fromEntries([1, 2, 3].map((id) => [`a_${id}_90${id}_main.py`, CRASHES])));

    expect((await grade({ ...folder(), "batches/c.zip": download })).status.withheld).toBeUndefined();
  });
});

it.each(["replay", "outcome"])("under feedback %s, a program's text comes only from shown draws", async (feedback) => {
  const leaks = {
    "entries/ada.py": '({ output: "LEAK", errors: "LEAK" })',
    "entries/bob.py": '({ output: "look\\nLEAK", errors: "LEAK" })',
  };
  for (const game of ["turtle", "navigator"]) {
    const { config, reportOf, rows, written } = await grade({
      ...folder({ draws: 2 }, { feedback }, recipe(2, game)),
      ...leaks,
    });
    for (const path of Object.keys(leaks)) {
      const {
        runs: [shown, ...hidden],
        ...rest
      } = viewFor("entrant", config, 0).report("maze", reportOf(path));

      expect(shown.draw).toMatchObject({ errors: "LEAK", output: expect.stringContaining("LEAK") });
      expect(hidden).toMatchObject([{ program: { fuel: 7 }, steps: 0 }, { program: { fuel: 7 } }]);
      expect(JSON.stringify([hidden, rest, rows, written["results.csv"]])).not.toMatch(/leak/i);
    }
  }
});
