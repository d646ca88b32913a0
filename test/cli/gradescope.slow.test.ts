import { execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { filesIn, folderOf, movejudge, writeFiles } from "../support/cli.js";
import { FAULTY_STEPS, JUGS_LEVEL, JUGS_WIN, jugsSource } from "../support/games/jugs.js";
import { drawOf, recipeOf } from "../support/games/recipes.js";
import { envelopeOf, ONE_LEVEL, TWO_LEVELS, zipOf } from "../support/grading.js";
import { LOSS, SLOW_WIN, WIN } from "../support/turtle.js";

const METADATA = {
  created_at: "2027-03-01T09:00:00.123456-08:00",
  users: [{ email: "Ada@example.edu", id: 1, name: "Ada" }],
  previous_submissions: [],
};
const configOf = (config) => ({ "challenge.json": JSON.stringify(config) });
const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

/** Makes the zip, and lays it out as Gradescope does. Nothing of the challenge's folder or the package is in reach. */
function install(files, ...flags) {
  const cwd = folderOf(files);
  const root = folderOf();
  const made = movejudge(["gradescope", ".", "--out", join(root, "autograder.zip"), ...flags], { cwd });
  expect([made.status, made.stderr]).toEqual([0, ""]);
  rmSync(cwd, { recursive: true });
  writeFiles(join(root, "source"), unzipSync(readFileSync(join(root, "autograder.zip"))));
  rmSync(join(root, "autograder.zip"));
  copyFileSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
  for (const path of ["", "run_autograder"]) chmodSync(join(root, path), 0o755);
  return root;
}

function run(root, env = {}) {
  const { status, stderr } = spawnSync(join(root, "run_autograder"), { env: { PATH, ...env }, encoding: "utf8" });
  const results = join(root, "results/results.json");
  expect(existsSync(results), stderr).toBe(status === 0);
  return { ...(status === 0 && JSON.parse(readFileSync(results, "utf8"))), log: stderr };
}

const noScore = (cause) => ({ log: expect.stringContaining(cause) });

function submit(root, files, metadata = {}, env = {}) {
  rmSync(join(root, "submission"), { recursive: true, force: true });
  mkdirSync(join(root, "submission"));
  writeFiles(join(root, "submission"), files);
  writeFiles(root, { "submission_metadata.json": JSON.stringify({ ...METADATA, ...metadata }) });
  return run(root, env);
}

/** A folder of stand-ins for programs, to go first on the path. */
function standIns(scripts) {
  const folder = folderOf(
    Object.fromEntries(Object.entries(scripts).map(([name, code]) => [name, `#!/bin/sh\n${code}\n`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  return `${folder}:${PATH}`;
}

describe("the autograder", () => {
  it("carries the levels and no answer", () => {
    const root = install({ ...TWO_LEVELS, ...configOf({}), "entries/bob/level1.txt": WIN, "solution.txt": WIN });

    expect(Object.keys(filesIn(join(root, "source")))).toEqual([
      "NOTICES.txt",
      "autograder.json",
      "challenge/challenge.json",
      "challenge/levels/level1.json",
      "challenge/levels/level2.json",
      "movejudge.cjs",
      "run_autograder",
      "setup.sh",
    ]);
  });

  it("gives a test for each level, with lateness, reasons, plain text and a leaderboard", () => {
    const levels = { level1: { points: 60, par: 2 }, level2: { points: 40, par: 2 } };
    const late = { dueAt: "2027-03-01T17:00:00Z", perDay: 0.5 };
    const root = install({ ...TWO_LEVELS, ...configOf({ title: "Lab", scoring: "efficiency", levels, late }) });

    const results = submit(root, {
      "work.zip": zipOf({ "level1.txt": SLOW_WIN }),
      "level2.txt": '["<b>"]',
    });
    const stray = submit(root, { "level1.txt": WIN, "level2.txt": WIN, "<i>.txt": WIN });

    expect(results).toMatchObject({
      score: 10,
      output_format: "text",
      test_output_format: "text",
      test_name_format: "text",
    });
    expect(stray.output).toMatch(
      /^Lab, graded for ada@example.edu.\n<i>.txt was not played. Its name answers no level/,
    );
    expect(results.tests).toMatchObject([
      { name: "level1", score: 10, max_score: 60, status: "failed", visibility: "visible" },
      { name: "level2", score: 0, max_score: 40, output: expect.stringContaining('"<b>"') },
    ]);
    expect(results.tests[0].output).toBe(
      "Won in 6 steps, and par is 2: 60 × 2/6 = 20. 1 day late keeps 50%: 10.\nwork.zip/level1.txt:\nSequence 1: Success",
    );
    expect(results.leaderboard).toEqual([
      { name: "Points", value: 10, order: "desc" },
      { name: "Steps", value: 6, order: "asc" },
    ]);
    const forged = { "level1/1.entry": envelopeOf(WIN, "2020-01-01T00:00:00Z") };
    expect(submit(root, forged).score).toBe(0);
    expect(submit(root, {})).toMatchObject({ score: 0, tests: [{ output: "No file answers this level." }, {}] });
  });

  it("quotes the first mistake, and names the files that do not count without their results", () => {
    const root = install({ ...ONE_LEVEL, ...configOf({ feedback: "replay", maxAttempts: 2 }) });

    const { output } = submit(root, { "a.txt": WIN, "b.txt": LOSS, "c.txt": "jump" }).tests[0];

    expect(output).toMatch(/move 1, "Turn"\.\na.txt does not count\.\nc.txt is invalid, and does not count\.$/);
  });

  it("shows only what the feedback allows", () => {
    const config = { feedback: "none", revealAt: "2027-04-01T00:00:00Z", levels: { level2: { practice: true } } };
    const root = install({ ...TWO_LEVELS, ...configOf(config) });
    const answers = { "level1.txt": LOSS, "level2.txt": LOSS };

    const { tests, leaderboard } = submit(root, answers);

    expect(tests.map(({ visibility }) => visibility)).toEqual(["after_published", "visible"]);
    expect(tests.map(({ output }) => output.includes("first mistake"))).toEqual([false, true]);
    expect(leaderboard).toBeUndefined();
    const revealed = submit(root, answers, { created_at: config.revealAt });
    expect([revealed.tests[0].visibility, revealed.leaderboard.length]).toEqual(["visible", 2]);
  });

  it("plays the draw that handout gives the roster's student, also in a group", () => {
    const roster = "Full Name,SID,Email,Role\nAda L,7,ada@Example.edu,Student\n";
    const cwd = folderOf({ "c/settings.json": recipeOf(), "roster.csv": roster });
    movejudge(["handout", "c", "--roster", "roster.csv", "--out", "h"], { cwd });
    const answer = { "moves.json": movejudge(["solve", "h/ada@Example.edu/main.json"], { cwd }).stdout };
    const root = install({ "settings.json": recipeOf() });
    const abe = { email: "abe@example.edu" };

    expect(submit(root, answer)).toMatchObject({ score: 100, leaderboard: [{}, { name: "Steps over par", value: 0 }] });
    expect(submit(root, answer, { users: [abe] }).score).toBe(0);
    expect(submit(root, answer, { users: [abe, ...METADATA.users] }).score).toBe(100);
  });

  it("keeps the earlier grade once the attempts are used", () => {
    const root = install({ ...ONE_LEVEL, ...configOf({ maxAttempts: 1 }) });
    const { log: _, ...results } = submit(root, { "a.txt": WIN });
    const first = { submission_time: "2027-02-01T00:00:00.000000-08:00", score: 100, results };
    const after = (earlier) => submit(root, { "a.txt": LOSS }, { previous_submissions: [earlier] });

    expect(after(first)).toMatchObject({
      score: 100,
      tests: results.tests,
      output: expect.stringContaining("used your 1 attempt"),
    });
    expect(after({ ...first, autograder_error: true }).score).toBe(0);
    expect(after({ ...first, score: null }).output).toContain("attempt 1 of 1");
    expect(after({ ...first, submission_time: "2028-01-01T00:00:00Z" }).score).toBe(0);
    expect(submit(root, { "a.txt": WIN, "b.txt": LOSS }).score).toBe(0);
  });

  it("keeps hidden entrants and a frozen board off the leaderboard, and does not play the disqualified", () => {
    const entrants = { "h@x.edu": { status: "hidden" }, "d@x.edu": { status: "disqualified" } };
    const root = install({ ...ONE_LEVEL, ...configOf({ entrants, freezeAt: "2027-04-01T00:00:00Z" }) });
    const cases = [
      { users: [{ email: "h@x.edu" }] },
      { users: [{ email: "d@x.edu" }] },
      { created_at: "2027-05-01T00:00:00Z" },
    ];

    const results = cases.map((metadata) => submit(root, { "a.txt": WIN }, metadata));

    expect(results.map(({ score, leaderboard }) => `${score}${leaderboard ? " listed" : ""}`)).toEqual([
      "100",
      "undefined",
      "100",
    ]);
  });

  it("carries a plug-in, and tells only the instructor what it threw", () => {
    const root = install({ "settings.json": JUGS_LEVEL, "jugs.js": jugsSource() }, "--plugin", "jugs.js");
    const faulty = install(
      { "settings.json": JUGS_LEVEL, "jugs.js": jugsSource(FAULTY_STEPS[0][0]) },
      "--plugin",
      "jugs.js",
    );

    expect(submit(root, { "a.txt": JUGS_WIN }).score).toBe(100);
    expect(submit(faulty, { "a.txt": "empty" })).toEqual(noScore("oops"));
  });

  it("does not read a level through a submitted link", () => {
    const root = install({ "settings.json": recipeOf() });
    submit(root, {});
    symlinkSync(join(root, "source/challenge/settings.json"), join(root, "submission/moves.json"));

    expect(run(root)).toEqual(noScore('"moves.json" was not played'));
  });

  it("gives no score when grading fails, and logs the cause", () => {
    const root = install(ONE_LEVEL);

    expect(run(root)).toEqual(noScore("submission_metadata.json"));
    expect(submit(root, {}, { created_at: null })).toEqual(noScore("no readable time"));
    expect(submit(root, { "a.txt": WIN }).score).toBe(100);
    expect(run(root, { PATH: standIns({ node: "kill -KILL $$" }) })).toEqual({ log: "" });
    writeFiles(root, { "source/challenge/settings.json": "{" });
    expect(submit(root, {})).toEqual(noScore("challenge in the autograder is broken"));
  });

  it("gives no score where grade would withhold it, or where a group's members differ", () => {
    const overrides = { "abe@example.edu": { level1: { points: 5 } } };
    const root = install({ ...TWO_LEVELS, ...configOf({ overrides }) });
    const users = [{ email: "abe@example.edu" }, ...METADATA.users];

    expect(submit(root, { "level1.txt": WIN, "answer.txt": WIN })).toEqual(noScore("may be the missing answer"));
    expect(submit(root, { "level1.txt": WIN }, { users })).toEqual(noScore("different overrides"));
  });

  it("does not let a withheld loss be a free attempt at a win", () => {
    const root = install({ ...ONE_LEVEL, ...configOf({ maxAttempts: 1 }) });

    for (const moves of [LOSS, WIN])
      expect(submit(root, { "a.txt": moves, "b.zip": "PK" })).toEqual(noScore("could not be unpacked"));
  });

  it("honours the latest extension of any member, from Gradescope or challenge.json", () => {
    const late = { dueAt: "2027-02-28T00:00:00Z", perDay: 0.1 };
    const extensions = { "Zoe@example.edu": "2027-03-01T00:00:00Z" };
    const root = install({ ...ONE_LEVEL, ...configOf({ late, extensions }) });
    const assignment = { due_date: "2027-03-02T00:00:00.000000-08:00" };
    const extended = { due_date: "2027-03-03T00:00:00.000000-08:00" };
    const scoreWith = (partner) =>
      submit(root, { "a.txt": WIN }, { assignment, users: [{ ...METADATA.users[0], assignment }, partner] }).score;

    expect(scoreWith({ email: "bo@example.edu", assignment })).toBe(80);
    expect(scoreWith({ email: "zoe@example.edu" })).toBe(90);
    expect(scoreWith({ email: "zoe@example.edu", assignment: extended })).toBe(100);
  });

  it("is not written among the entries", () => {
    const cwd = folderOf(ONE_LEVEL);

    const { status, stderr } = movejudge(["gradescope", ".", "--out", "a.zip"], { cwd });

    expect([status, stderr, existsSync(join(cwd, "a.zip"))]).toEqual([2, expect.stringContaining("outside"), false]);
  });

  it.each([
    [{ ...ONE_LEVEL, ...configOf({ scoring: "relative" }) }, "cannot score relatively"],
    [{ "settings.json": "{" }, "No autograder was made."],
    [{}, "There are no settings yet."],
  ])("is refused for a challenge that it could not grade: %#", (files, cause) => {
    const out = join(folderOf(), "a.zip");

    const { status, stderr } = movejudge(["gradescope", folderOf(files), "--out", out]);

    expect([status, stderr, existsSync(out)]).toEqual([1, expect.stringContaining(cause), false]);
  });
});

describe.runIf(process.platform === "linux")("setup.sh", () => {
  const setUp = (root, scripts) =>
    spawnSync("bash", [join(root, "source/setup.sh")], { env: { PATH: standIns(scripts) }, encoding: "utf8" });

  it("downloads nothing where Node is recent", () => {
    const { status, stdout } = setUp(install(ONE_LEVEL), { curl: "exit 9" });

    expect([status, stdout]).toEqual([0, `${process.version}\n`]);
  });

  it("installs a download only if it has the checksum, and the autograder then uses it", () => {
    const root = install(ONE_LEVEL);
    const cwd = folderOf();
    mkdirSync(join(cwd, "node/bin"), { recursive: true });
    symlinkSync(process.execPath, join(cwd, "node/bin/node"));
    execFileSync("tar", ["-czf", "node.tgz", "node"], { cwd });
    const old = { node: "exit 1", curl: `while [ "$1" != -o ]; do shift; done; cp "${cwd}/node.tgz" "$2"` };

    expect(setUp(root, old)).toMatchObject({ status: 1, stderr: expect.stringContaining("wrong checksum") });
    expect(existsSync(join(root, "node"))).toBe(false);

    const script = readFileSync(join(root, "source/setup.sh"), "utf8");
    writeFiles(root, {
      "source/setup.sh": script.replace(/[\da-f]{64}/g, hash("sha256", readFileSync(join(cwd, "node.tgz")))),
    });
    expect(setUp(root, old).status).toBe(0);
    expect(submit(root, { "a.txt": WIN }, {}, { PATH: standIns(old) }).score).toBe(100);
  });
});

describe("a level that takes programs", () => {
  const DRAWN = { "settings.json": recipeOf({ difficulty: "1..3" }) };
  const files = { ...DRAWN, ...configOf({ feedback: "replay", levels: { main: { program: { draws: 3 } } } }) };
  const starter = (path) => readFileSync(join("samples/programs/entries", path), "utf8");

  it.each(["python/main.py", "javascript/main.mjs"])("gives %s the points and the fuel of grade", (path) => {
    const cwd = folderOf({ ...files, [`entries/${path}`]: starter(path) });
    movejudge(["grade", ".", "--out", "out"], { cwd });
    const out = filesIn(join(cwd, "out"));
    const drawsIn = (text) => text.match(/^Draw \d: |\(fuel [\d,]+\)/gm);
    const root = install(files);

    for (const PATH of [standIns({}), standIns({ bwrap: "exit 1" })]) {
      const { score, tests } = submit(root, { [basename(path)]: starter(path) }, {}, { PATH });

      expect(score).toBe(JSON.parse(out["standings.json"]).rows[0].points);
      expect(score).toBeGreaterThan(0);
      expect(drawsIn(tests[0].output)).toEqual(drawsIn(out[`entries/${path}.report.txt`]));
    }
  });

  it("shows the shown draw's traceback, and of the others only outcome and fuel", () => {
    const main = 'import sys\nprint("noise\\n" * 99, file=sys.stderr)\nraise ValueError(sys.stdin.read())\n';

    const { output } = submit(install(files), { "main.py": main }).tests[0];

    expect(output).toMatch(/main\.py", line 3/);
    expect(output.split("ValueError: {")).toHaveLength(2);
    expect(output).toMatch(/(?:\nDraw \d: Not won \(crashed\) \(fuel [\d,]+\)){3}$/);
  });

  it("uses no attempt on a program that is refused, and withholds a win only where it would a loss", () => {
    const root = install({ ...DRAWN, ...configOf({ maxAttempts: 1, levels: { main: { program: { shown: 0 } } } }) });
    const { log: _, ...results } = submit(root, { "main.py": "import numpy" });
    const previous_submissions = [{ submission_time: "2027-02-01T00:00:00Z", score: 0, results }];
    const main = { "main.py": starter("python/main.py") };

    expect(results).toMatchObject({ score: 0, output: expect.stringContaining("used no attempt") });
    expect(submit(root, main, { previous_submissions })).toMatchObject({
      score: 100,
      output: expect.stringContaining("attempt 1 of 1"),
    });
    expect(submit(root, { ...main, "b.zip": "PK" })).toEqual(noScore("could not be unpacked"));
  });

  it("takes a moves file beside a native program, for a level that is solved by hand", () => {
    const levels = { level1: { points: 1 }, level2: { points: 2, program: {} } };
    const root = install({ ...TWO_LEVELS, ...configOf({ levels }) }, "--agent", `echo ${WIN}`);

    expect([submit(root, { "level1.txt": LOSS }).score, submit(root, { "level2.txt": LOSS }).score]).toEqual([2, 3]);
  });

  it("shows a native program every shown draw before any that counts, since its files last", () => {
    const rules = { program: { draws: 2 } };
    const levels = { "levels/a.json": recipeOf(), "levels/b.json": recipeOf() };
    const agent = "echo $MOVEJUDGE_LEVEL >> seen; echo seen $(cat seen) >&2";

    const { tests } = submit(
      install({ ...levels, ...configOf({ levels: { a: rules, b: rules } }) }, "--agent", agent),
      {},
    );

    expect(tests.map(({ output }) => output.match(/seen.*/g))).toEqual([["seen a"], ["seen a b"]]);
  });
});

describe("a submitted program", () => {
  it("is told why its build failed, and gets no score if the compiler is missing", () => {
    const grade = (build) => submit(install(ONE_LEVEL, "--build", build, "--agent", "sh built"), { "a.sh": "oops(" });

    expect(grade(`echo echo ${WIN} > built`).score).toBe(100);
    expect(grade("sh -n a.sh").tests[0].output).toMatch(/The build failed with exit status 2\.\na\.sh: .*yntax error/);
    expect(grade("no-such-compiler a.sh")).toEqual(noScore('"no-such-compiler" was not found'));
  });

  const isRoot = process.getuid?.() === 0;

  const withoutSandbox = () => ({ PATH: standIns({ bwrap: "echo no namespaces >&2; exit 1" }) });

  it("sees nothing of the autograder", () => {
    const root = install({ ...ONE_LEVEL, ...configOf({ feedback: "replay" }) }, "--agent", "sh agent.sh");

    const { score } = submit(
      root,
      { "agent.sh": `test ! -e "${root}" && test -z "$TOKEN" && echo ${WIN}` },
      {},
      { TOKEN: "t" },
    );

    expect(score).toBe(100);
  });

  it.runIf(isRoot)("without a sandbox, meets a hidden level only if it is trusted", () => {
    const grade = (...flags) =>
      submit(install(ONE_LEVEL, "--agent", `echo ${WIN}`, ...flags), {}, {}, withoutSandbox());

    expect(grade()).toEqual(noScore("--trust-agent"));
    expect(grade("--trust-agent").score).toBe(100);
  });

  it.runIf(isRoot)("without a sandbox, runs as a user who can reach neither the levels nor the results", () => {
    const root = install(
      { "settings.json": recipeOf(), ...configOf({ feedback: "replay" }) },
      "--agent",
      "sh agent.sh",
    );
    const agent = `id -un >&2; echo "token=$TOKEN" >&2; touch built && echo "has a folder" >&2
      cd "${root}" && echo "sees the root" >&2
      for path in source/challenge/settings.json submission_metadata.json results/results.json; do
        test -r $path && echo "reads $path" >&2
      done
      for path in . results results/results.json run_autograder; do test -w $path && echo "writes $path" >&2; done
      cmp /dev/stdin "$HOME/draw.json" && cat "$HOME/answer.txt"`;
    const { settings, solution } = drawOf("ada@example.edu");
    mkdirSync(join(root, "results"));
    for (const path of ["", "results"]) chmodSync(join(root, path), 0o777);

    const results = submit(
      root,
      { "agent.sh": agent, "draw.json": settings, "answer.txt": solution },
      {},
      { TOKEN: "t", ...withoutSandbox() },
    );

    expect(results.score).toBe(100);
    expect(results.tests[0].output.split("ends:\n")[1]).toBe("nobody\ntoken=\nhas a folder\nsees the root");
  });

  it("cannot print a hidden level for its author", () => {
    const root = install(TWO_LEVELS, "--agent", "sh agent.sh");
    const agent = '[ $MOVEJUDGE_LEVEL = level1 ] && { cat >&2; exit 1; }; echo "[\\"$(head -c 20 | tr -dc a-z)\\"]"';

    const { tests } = submit(root, { "agent.sh": agent });

    expect(tests.map(({ output }) => output)).toEqual([
      "Not valid moves.\nThe program crashed with exit status 1.",
      "Not valid moves.\nThe outcome is invalid-moves.",
    ]);
  });

  it("meets the practice levels before it has seen a hidden one", () => {
    const files = { ...TWO_LEVELS, ...configOf({ levels: { level2: { practice: true } } }) };
    const root = install(files, "--agent", "echo $MOVEJUDGE_LEVEL >> seen; cat seen >&2");

    expect(submit(root, {}).tests[1].output).toMatch(/ends:\nlevel2$/);
  });

  it.runIf(!isRoot)("is not run where it cannot be confined", () => {
    const root = install(ONE_LEVEL, "--agent", `echo ${WIN}`, "--trust-agent");

    expect(submit(root, {}, {}, withoutSandbox())).toEqual(noScore("must run as root"));
  });
});
