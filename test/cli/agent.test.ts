import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { CLI, filesIn, folderOf, movejudge } from "../support/cli.js";
import { drawOf, recipeOf, SEED } from "../support/games/recipes.js";
import { corridor, LOSS, WIN } from "../support/turtle.js";

const levels = (...ids) => Object.fromEntries(ids.map((id) => [`c/levels/${id}.json`, corridor()]));
const argsFor = (agent, ...more) => ["grade", "c", "--out", "out", "--entrant", "ada", "--agent", agent, ...more];

function gradeAgent(files, agent, ...more) {
  const cwd = folderOf(files);
  const run = movejudge(argsFor(agent, ...more), { cwd });
  const out = filesIn(join(cwd, "out"));
  return { ...run, cwd, out, rows: JSON.parse(out["standings.json"]).rows };
}

describe("grade --agent", () => {
  it("gives the program the entrant's own draw, and keeps its answer", () => {
    const solver = `tee seen.json | "${process.execPath}" "${CLI}" solve -`;

    const { status, cwd, out, rows } = gradeAgent({ "c/settings.json": recipeOf() }, solver);

    expect(status).toBe(0);
    expect(readFileSync(join(cwd, "seen.json"), "utf8")).toBe(drawOf("ada").settings);
    expect(rows).toMatchObject([{ entrant: "ada", points: 100, steps: drawOf("ada").par }]);
    const replayed = movejudge(["run", "seen.json", "out/entries/ada/main.txt", "--json"], { cwd });
    expect(replayed.stdout).toBe(out["entries/ada/main.txt.report.json"]);
  });

  it("charges each failure to its own level, says why, and withholds nothing", () => {
    const agent = `case $MOVEJUDGE_LEVEL in
      crash) echo ${WIN}; printf 'no \\033plan\\n' >&2; exit 3;;
      flood) yes;;
      hang) echo ${WIN}; sleep 600;;
      noisy) head -c 5000000 /dev/zero >&2; echo ${WIN};;
      reopens) grep -q board /dev/stdin && echo ${WIN};;
      signal) kill -KILL $$;;
    esac`;
    const files = levels("crash", "flood", "hang", "noisy", "reopens", "signal", "silent");

    const { status, stdout, out, rows } = gradeAgent(files, agent, "--agent-timeout", "3");

    expect(status).toBe(0);
    expect(rows[0].points).toBe(200);
    expect(rows[0].withheld).toBeUndefined();
    for (const [level, message] of Object.entries({
      crash: "The program crashed with exit status 3.",
      flood: "The program wrote more than the limit of 16 MiB of output.",
      hang: "The program timed out after 3 seconds.",
      signal: "The program crashed with the signal SIGKILL.",
    })) {
      const { problems } = JSON.parse(out[`entries/ada/${level}.txt.report.json`]);
      expect(problems).toMatchObject([{ code: "agent-failed", message }]);
      expect(stdout).toContain(`  ${level}: ${message}`);
    }
    expect(stdout).toContain("It last said: no \\u001bplan");
    expect([out["entries/ada/flood.txt"].length, out["stderr/ada/noisy.txt"].length]).toEqual([65_536, 65_536]);
  });

  it("takes the answer of a program that leaves a large level unread", () => {
    const { rows } = gradeAgent({ "c/settings.json": corridor() + " ".repeat(2 ** 21) }, `echo ${WIN}`);

    expect(rows[0].points).toBe(100);
  });

  it("counts the program in place of the entrant's files, and beside the others'", () => {
    const files = { ...levels("a"), "c/entries/Ada/a.txt": WIN, "c/entries/bob/a.txt": WIN };

    const { rows, out } = gradeAgent(files, `echo ${LOSS}`);

    expect(rows.map(({ entrant, points }) => `${entrant} ${points}`)).toEqual(["bob 100", "ada 0"]);
    expect(JSON.parse(out["status.json"]).skipped).toMatchObject([{ path: "entries/Ada/a.txt" }]);
  });

  it("does not show the program a broken recipe", () => {
    const { status, out } = gradeAgent({ "c/settings.json": recipeOf({ difficulty: 99 }) }, "cat");

    expect(status).toBe(1);
    expect(Object.values(out).filter((text) => text.includes(SEED))).toEqual([]);
  });

  it.each([
    [["--agent", "true"], "with --entrant"],
    [["--entrant", "ada"], "needs --agent"],
    [["--agent", " ", "--entrant", "ada"], "Give --agent the command"],
    [["--agent", "true", "--entrant", "../ada"], "It holds a slash."],
    [["--agent", "true", "--entrant", "ada", "--agent-timeout", "0"], "above 0"],
  ])("refuses %j", (args, cause) => {
    const { status, stderr } = movejudge(["grade", "c", "--out", "out", ...args], { cwd: folderOf(levels("a")) });

    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });
});

describe.runIf(process.platform === "linux")("the program's processes", () => {
  /** A child, an orphaned grandchild, and one with a session of its own and no environment. All hold the output open. */
  const FAMILY = `sleep 600 & echo $! >> pids
    (sleep 600 & echo $! >> pids)
    (env -i setsid sh -c 'echo $$ >> pids; touch ready; exec sleep 600' &)
    until [ -e ready ]; do sleep 0.05; done`;
  const isRunning = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  const statesIn = (cwd) => readFileSync(join(cwd, "pids"), "utf8").trim().split("\n").map(isRunning);
  const expectGone = (cwd) => vi.waitFor(() => expect(statesIn(cwd)).toEqual([false, false, false]), 5000);

  it.each([
    ["an answer", `echo ${WIN}`, 100],
    ["a time-out", "sleep 600", 0],
  ])("end with %s", async (_, last, points) => {
    const { cwd, rows } = gradeAgent(levels("a"), `${FAMILY}; ${last}`, "--agent-timeout", "3");

    expect(rows[0].points).toBe(points);
    await expectGone(cwd);
  });

  it.each(["SIGINT", "SIGTERM"])("end with %s", async (signal) => {
    const cwd = folderOf(levels("a"));
    const grading = spawn(process.execPath, [CLI, ...argsFor(`${FAMILY}; sleep 600`)], { cwd });
    await vi.waitFor(() => readFileSync(join(cwd, "ready")), 15_000);
    expect(statesIn(cwd)).toEqual([true, true, true]);

    grading.kill(signal);

    expect(await once(grading, "exit")).toEqual([null, signal]);
    await expectGone(cwd);
  });
});
