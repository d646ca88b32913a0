// Random agents play 100 episodes at once through `movejudge env`. Each waits for its answer before it moves again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pick, randomFrom } from "../lib/engine/random.js";
import { GAME_IDS } from "../lib/games/index.js";
import { generate } from "../lib/index.js";
import { BARE_ENVIRONMENT, CLI, USAGE_SCRIPT } from "./support/processes.js";
import { type Row, ratioRow } from "./support/rows.js";

const PLUGINS = "samples/plugins";
const OPEN = 100;
const STEPS = 200_000;
const LEVELS = 100;
const MAX_STEPS = 100;

interface Workload {
  /** The settings of the episode with this number, as JSON. */
  settingsOf(episode: number): string;
  flags?: string[];
}

async function serve({ settingsOf, flags = [] }: Workload, steps: number) {
  const random = randomFrom(new TextEncoder().encode("the benchmark's seed"));
  const started = performance.now();
  const child = spawn(process.execPath, ["--require", USAGE_SCRIPT, CLI, "env", `--max-steps=${MAX_STEPS}`, ...flags], {
    stdio: ["pipe", "pipe", "ignore", "pipe"],
    env: BARE_ENVIRONMENT,
  });
  const input = child.stdin as Writable;
  const usage = text(child.stdio[3] as Readable);
  let episodes = 0;
  let sent = 0;
  // Corking sends the replies to one chunk of answers in one write.
  const send = (line: string) => {
    input.cork();
    input.write(`${line}\n`);
    process.nextTick(() => input.uncork());
  };
  const beginOne = () => send(`{"id":${episodes},"settings":${settingsOf(episodes++)}}`);
  const answers = createInterface({ input: child.stdout as Readable }).on("line", (line) => {
    const { id, moves, done, error } = JSON.parse(line);
    if (error) throw new Error(error);
    if (sent === steps) return;
    if (done) return beginOne();
    send(JSON.stringify({ id, move: pick(random, moves) }));
    if (++sent === steps) input.end();
  });
  for (let count = 0; count < OPEN; count++) beginOne();
  await once(answers, "close");
  const seconds = (performance.now() - started) / 1000;
  if (sent < steps) throw new Error(`env stopped after ${sent} steps.`);
  const { seconds: cpuSeconds, peakMib }: { seconds: number; peakMib: number } = JSON.parse(await usage);
  return { rate: steps / seconds, cpuMicroseconds: (cpuSeconds * 1e6) / steps, peakMib, episodes };
}

function generated(game: string): Workload {
  const levels = Array.from({ length: LEVELS }, (_, seed) => JSON.stringify(generate({ game, seed }).settings));
  return { settingsOf: (episode) => levels[episode % LEVELS] as string };
}

/** A sample plug-in on its own level. */
function plugin(id: string): Workload {
  const fileIn = (folder: string, start = "") =>
    join(folder, readdirSync(folder).find((name) => name.startsWith(start) && !name.includes(".test.")) ?? "");
  const settings = JSON.stringify(readFileSync(fileIn(join(PLUGINS, id, "challenge/levels")), "utf8"));
  return { settingsOf: () => settings, flags: ["--plugin", fileIn(join(PLUGINS, id), "game.")] };
}

/** Short episodes, no two of them on the same level. */
const EVER_NEW: Workload = {
  settingsOf: (episode) =>
    JSON.stringify({
      board: { rows: 5, cols: 5 + episode },
      startingPosition: { tile: "2,2", dir: "North" },
      exitPosition: { tile: "4,4" },
      mines: ["1,1"],
    }),
};

export async function measureEpisodes(): Promise<Row[]> {
  const workloads: [string, Workload][] = [
    ...GAME_IDS.map((game): [string, Workload] => [game, generated(game)]),
    ...readdirSync(PLUGINS).map((id): [string, Workload] => [`the plug-in ${id}`, plugin(id)]),
    ["turtle, a new level each time", EVER_NEW],
  ];
  const rows: Row[] = [];
  for (const [name, workload] of workloads) {
    const { rate, cpuMicroseconds, peakMib, episodes } = await serve(workload, STEPS);
    const measured = `${episodes} episodes, ${Math.round(cpuMicroseconds)} µs of CPU a step, ${Math.round(peakMib)} MiB`;
    rows.push({ name: `\`env\`, steps a second: ${name}`, measured, figure: rate, target: { atLeast: 20_000 } });
  }
  const short = await serve(EVER_NEW, 2 * STEPS);
  const long = await serve(EVER_NEW, 10 * STEPS);
  const name = `memory after ${long.episodes} episodes to that after ${short.episodes}`;
  return [...rows, ratioRow(name, long.peakMib, short.peakMib, "MiB", { atMost: 1.2 })];
}
