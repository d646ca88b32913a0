// What running programs costs beyond their own work: for one draw, for a first verdict, and for a whole class.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Judge } from "../lib/engine/judge.js";
import { GAMES } from "../lib/games/index.js";
import { readProgram } from "../lib/programs/read.js";
import { requestFor } from "../lib/programs/runner.js";
import { LocalRunner } from "../lib/sandbox/local-runner.js";
import { DEFAULT_FUEL, DEFAULT_MEMORY } from "../lib/text/limits.js";
import { clang } from "../test/support/wasm.js";
import { BARE_ENVIRONMENT, CLI, compare } from "./support/processes.js";
import type { Row } from "./support/rows.js";

const SETTINGS = "samples/turtle/game-settings.json";
const ROUNDS = 100;
const ENTRANTS = 300;
const DRAWS = 20;

function save(path: string, content: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** The mean and not the median, so that collecting garbage and replacing a child count too. */
async function overheadRow(language: string, path: string): Promise<Row> {
  const { program } = readProgram(path, readFileSync(path));
  if (!program) throw new Error(`${path} is no program.`);
  const judge = new Judge(readFileSync(SETTINGS), GAMES);
  const request = requestFor(program, judge, { fuel: DEFAULT_FUEL, memory: DEFAULT_MEMORY });
  const runner = new LocalRunner({ runtimes: "dist/runtimes", games: GAMES });
  await runner.run(request);
  const started = performance.now();
  for (let round = 0; round < ROUNDS; round++) {
    const { ending, errors } = await runner.run(request);
    if (ending !== "exited") throw new Error(errors);
  }
  const figure = (performance.now() - started) / ROUNDS;
  runner.close();
  return { name: `a draw's overhead in ms: ${language}`, measured: `${ROUNDS} draws`, figure, target: { atMost: 50 } };
}

function firstVerdictRow(language: string, path: string): Row {
  const { ms } = compare({ run: [CLI, "run", SETTINGS, "--program", path] }, { rounds: 5 }).run;
  const name = `\`run --program\` in seconds: ${language}`;
  return { name, measured: `${Math.round(ms)} ms`, figure: ms / 1000, target: { atMost: 3 } };
}

/** The resident memory of a process and all that it has started, by Linux's /proc. Shared pages count each time. */
function treeMib(pid: string): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + treeMib(child), own);
  } catch {
    // The process has just ended.
    return 0;
  }
}

async function classRows(scratch: string): Promise<Row[]> {
  const folder = join(scratch, "planners");
  const out = join(scratch, "planners-out");
  const recipe = { generate: { game: "turtle", difficulty: 8, seed: "the benchmark's seed" } };
  save(join(folder, "levels/maze.json"), JSON.stringify(recipe));
  save(join(folder, "challenge.json"), JSON.stringify({ levels: { maze: { program: { draws: DRAWS } } } }));
  const planner = readFileSync("bench/support/planner.py", "utf8");
  // No two programs are the same, so that no result can be reused.
  for (let entrant = 0; entrant < ENTRANTS; entrant++)
    save(join(folder, `entries/student${entrant}/maze.py`), `${planner}author = ${entrant}\n`);

  const started = performance.now();
  const grade = spawn(process.execPath, [CLI, "grade", folder, "--out", out], {
    stdio: "ignore",
    env: BARE_ENVIRONMENT,
  });
  const samples: number[] = [];
  const sampler = setInterval(() => samples.push(treeMib(String(grade.pid))), 100);
  const [status] = await once(grade, "exit");
  clearInterval(sampler);
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`grade ended with status ${status}.`);
  const reports = readdirSync(out, { recursive: true, encoding: "utf8" }).filter((path) =>
    /student.*\.json$/.test(path),
  );
  const runs = reports.flatMap((path) => JSON.parse(readFileSync(join(out, path), "utf8")).runs);
  const wins = runs.filter(({ won }) => won).length;
  if (wins < ENTRANTS * DRAWS) throw new Error(`Only ${wins} draws were won.`);
  const name = `${ENTRANTS} Python planners on ${DRAWS} draws`;
  return [
    { name: `${name}, seconds`, measured: `${wins} wins`, figure: seconds, target: { atMost: 300 } },
    { name: `${name}, MiB`, measured: "all processes", figure: Math.max(...samples), target: { atMost: 1024 } },
  ];
}

export async function measureDraws(scratch: string): Promise<Row[]> {
  const smallest = {
    Python: save(join(scratch, "main.py"), 'import sys\nsys.stdin.read()\nprint("m")\n'),
    JavaScript: save(join(scratch, "main.js"), 'require("fs").readFileSync(0);\nconsole.log("m");\n'),
    C: save(join(scratch, "main.wasm"), clang('#include <stdio.h>\nint main() { getchar(); puts("m"); }')),
  };
  const rows: Row[] = [];
  for (const [language, path] of Object.entries(smallest))
    rows.push(await overheadRow(language, path), firstVerdictRow(language, path));
  return [...rows, ...(await classRows(scratch))];
}
