import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { CONFIG_FILE } from "../../lib/challenge/folder/layout.js";
import { countOf, type GeneratedTask, LevelSet, type SetOptions } from "../../lib/engine/generate/level-set.js";
import { PluginError } from "../../lib/engine/plugins/calls.js";
import { counted, printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { excludeLevels } from "../files/excluded-levels.js";
import type { GameOptions } from "../files/judge-argument.js";
import { LEVELS_ARE_HIDDEN, newConfig, newFolder } from "../files/new-folder.js";
import { gamesOf } from "../files/plugins.js";
import { say } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";

interface GenerateOptions extends GameOptions, SetOptions {
  exclude?: string[];
  out?: string;
}

function* withProgress(set: LevelSet, options: SetOptions, hasBar: boolean): Generator<GeneratedTask> {
  const bar = hasBar ? progressBar("Generating") : undefined;
  bar?.start(countOf(options), 0);
  try {
    for (const task of set.tasks(options)) {
      yield task;
      bar?.increment();
    }
  } finally {
    bar?.stop();
  }
}

async function printLines(set: LevelSet, options: SetOptions): Promise<void> {
  function* lines() {
    // No bar is needed when the levels are printed to the terminal as they are made.
    for (const task of withProgress(set, options, !process.stdout.isTTY)) yield `${JSON.stringify(task)}\n`;
  }
  await pipeline(lines, process.stdout, { end: false });
  if (set.shortage) throw new Failure(set.shortage);
}

/** Writes a challenge folder, and beside it the solutions as a batch, so that sharing the folder gives none away. */
function writeChallenge(out: string, set: LevelSet, options: SetOptions): void {
  const solutions = `${/(?:^|[/\\])\.{1,2}[/\\]*$/.test(out) ? resolve(out) : out.replace(/[/\\]+$/, "")}-solutions`;
  const write = newFolder(out);
  const writeSolution = newFolder(solutions);
  const all = [...withProgress(set, options, true)].map((line, index) => ({ ...line, id: `level${index + 1}` }));
  if (set.shortage) throw new Failure(`${set.shortage} Nothing was written.`);
  for (const { id, settings, solution } of all) {
    write(`levels/${id}.json`, settings);
    writeSolution(`generator/${id}.txt`, solution);
  }
  const levels = Object.fromEntries(all.map(({ id, par }) => [id, { points: 100, par: par ?? undefined }]));
  write(CONFIG_FILE, newConfig(out, { feedback: "outcome", levels }));
  say(printable(`Wrote ${counted(all.length, "level")} to ${out}, and the solutions to ${solutions}. To try them:`));
  say(printable(`  movejudge grade ${out} ${solutions} --out results`));
  say(LEVELS_ARE_HIDDEN);
}

export async function generate(game: string, options: GenerateOptions): Promise<ExitStatus> {
  const set = new LevelSet(await gamesOf(options), game);
  try {
    for (const location of options.exclude ?? []) await excludeLevels(set, location);
    if (options.out === undefined) await printLines(set, options);
    else writeChallenge(options.out, set, options);
  } catch (error) {
    // Whoever generates levels sees their secrets anyway.
    throw error instanceof PluginError ? new Failure(error.forStaff) : error;
  }
  return EXIT.done;
}
