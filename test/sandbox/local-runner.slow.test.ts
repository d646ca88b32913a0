import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { GAMES } from "../../lib/games/index.js";
import { loadPlugins } from "../../lib/platform/bundle-plugin.js";
import { requestWith, scriptedRunner, scriptedRuntimes } from "../support/scripted-child.js";

const childOf = async (runner) => (await runner.run(requestWith())).errors;

describe("the pool", () => {
  it("starts no more children than it may, and keeps them", async () => {
    const runner = scriptedRunner("finish({ errors: id })", { processes: 2 });

    const children = await Promise.all(Array.from({ length: 20 }, () => childOf(runner)));

    expect(new Set(children).size).toBe(2);
  });

  it("starts one child for requests that come one at a time", async () => {
    const runner = scriptedRunner("finish({ errors: id })", { processes: 4 });

    expect(await childOf(runner)).toBe(await childOf(runner));
  });

  it("replaces a child that has grown large", async () => {
    const runner = scriptedRunner("finish({ errors: id, residentBytes: 2 ** 30 })");

    expect(await childOf(runner)).not.toBe(await childOf(runner));
  });

  it("gives each request its own answer, also a large one", async () => {
    const runner = scriptedRunner('finish({ output: Buffer.from(job.input).toString("base64") })', { processes: 2 });
    const inputs = [..."abcde"].map((letter) => letter.repeat(2 ** 20));

    const executions = await Promise.all(inputs.map((input) => runner.run(requestWith(input))));

    expect(executions.map(({ output }, index) => Buffer.from(output).toString() === inputs[index])).not.toContain(
      false,
    );
  });

  it("keeps a process alive while a child works, and no longer", () => {
    const runtimes = scriptedRuntimes("await new Promise((done) => setTimeout(done, 300)); finish({ fuel: 7 })");
    const script = `
      import { LocalRunner } from "./lib/sandbox/local-runner.ts";
      const runner = new LocalRunner({ runtimes: ${JSON.stringify(runtimes)}, games: [] });
      console.log((await runner.run({ limits: { fuel: 9 } })).fuel);`;

    const { status, stdout } = spawnSync(process.execPath, ["--import=tsx", "--input-type=module", "-e", script], {
      encoding: "utf8",
      timeout: 45_000,
    });

    expect({ status, stdout }).toEqual({ status: 0, stdout: "7\n" });
  });
});

describe("a failure of the child", () => {
  it.each([
    ["dies", "process.exit(9)"],
    ["hangs", "for (;;);"],
  ])("is tried again in a new child when it %s", async (_, fault) => {
    const runner = scriptedRunner(`if (count === 2) ${fault}; finish({ errors: id })`, { timeoutMs: 3000 });

    expect(await childOf(runner)).not.toBe(await childOf(runner));
  });

  it.each([
    ["dies", 'console.error("no luck"); process.exit(9)', /ended with status 9\. no luck/],
    ["hangs", "for (;;);", /gave no result within 2 s/],
    ["writes no frame", 'fs.writeSync(1, "hello, world")', /broke the protocol/],
    ["writes no JSON", 'send("{")', /makes no sense/],
    ["gives null", 'send("null")', /makes no sense/],
    ["invents an ending", 'finish({ ending: "won" })', /makes no sense/],
    ["gives negative fuel", "finish({ fuel: -1 })", /makes no sense/],
    ["gives too much output", 'finish({ output: "A".repeat(2 ** 21) })', /makes no sense/],
    ["gives too many errors", 'finish({ errors: "A".repeat(2 ** 15) })', /makes no sense/],
    ["plays a move outside an episode", 'send({ line: "Move" })', /makes no sense/],
  ])("rejects, and gives no ending, when every child %s", async (_, script, message) => {
    await expect(scriptedRunner(script, { timeoutMs: 2000 }).run(requestWith())).rejects.toThrow(message);
  });
});

it("passes on only the fields of an execution", async () => {
  const execution = await scriptedRunner("finish({ won: true, fuel: 5000 })").run(requestWith());

  expect(execution).toEqual({ ending: "exited", fuel: 1000, output: new Uint8Array(), errors: "" });
});

it("never tells the child an episode's secret", async () => {
  const games = loadPlugins(GAMES, ["samples/plugins/mastermind/game.mjs"]);
  const script = `
    send({ line: "AAAAA" });
    const told = JSON.stringify({ ...job, input: Buffer.from(job.input).toString() }) + Buffer.from(receive());
    finish({ errors: told.replace(/"moves\\\\?":\\[.*?\\]/g, "").slice(-16000) })`;
  const request = requestWith('{"secret": "FEDCB"}', { game: "mastermind", interactive: true });

  const { errors } = await scriptedRunner(script, { games }).run(request);

  expect(errors).toMatch(/^\{"program".*AAAAA {2}0 exact, 0 misplaced/);
  expect(errors).not.toContain("FEDCB");
});
