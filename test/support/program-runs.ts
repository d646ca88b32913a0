import { afterAll } from "vitest";
import { Judge } from "../../lib/engine/judge.js";
import { GAMES } from "../../lib/games/index.js";
import { readProgram } from "../../lib/programs/read.js";
import { requestFor } from "../../lib/programs/runner.js";
import { scoreExecution } from "../../lib/programs/score.js";
import { LocalRunner } from "../../lib/sandbox/local-runner.js";
import { corridor } from "./turtle.js";

/** Gives a function that runs a program on a level as the judge does. All its runs share one real child. */
export function programRuns(games = GAMES) {
  const runner = new LocalRunner({ runtimes: "dist/runtimes", games, processes: 1 });
  afterAll(() => runner.close());
  return async (
    name,
    source,
    { settings = corridor(), game, fuel = 2e9, memory = 64, interactive, isNewChild } = {},
  ) => {
    if (isNewChild) runner.close();
    const judge = new Judge(Buffer.from(settings), games, game);
    const { program } = readProgram(name, Buffer.from(source));
    const execution = await runner.run(requestFor(program, judge, { fuel, memory }, interactive));
    const { draw, program: usage, ...run } = scoreExecution({ judge, shown: true }, execution);
    return { ...run, ...usage, output: draw.output, errors: draw.errors };
  };
}
