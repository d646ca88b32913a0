import { createReadStream, statSync, writeFileSync } from "node:fs";
import { JoinedFiles } from "../../lib/bulk/joined-files.js";
import type { PairOptions } from "../../lib/bulk/scorer.js";
import { Counter, type PairsSummary } from "../../lib/bulk/summary.js";
import { readTasks } from "../../lib/bulk/tasks.js";
import { UnreadablePairs, unpacked } from "../../lib/bulk/unpack.js";
import type { Game } from "../../lib/engine/game.js";
import { bundlesOf } from "../../lib/engine/plugins/node.js";
import { PLAYABLE_GAMES } from "../../lib/games/playable.js";
import { scoreInParallel } from "../bulk/parallel.js";
import { logToStandardError } from "../bulk/setup.js";
import { saySummary } from "../bulk/summary.js";
import { SUMMARY_FILE, summaryCsv } from "../bulk/summary-csv.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { type GameOptions, withPlugins } from "../files/judge-argument.js";
import { checkReplaceable } from "../files/replaceable.js";
import { write } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";

interface ScoreOptions extends GameOptions, Omit<PairOptions, "levels" | "tasks"> {
  tasks?: string;
  levels?: string;
  summary?: string;
  store?: string;
  timeout: number;
}

const READ_BYTES = 512 * 1024;

/** Like `write`, but goes on after a reader such as `head` has left, since the summary must count every pair. */
const writeIfRead = (bytes: Uint8Array): Promise<void> =>
  write(bytes).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "ERR_STREAM_DESTROYED") throw error;
  });

function refuseFile(error: unknown): never {
  throw error instanceof UnreadablePairs ? new Failure(error.message, EXIT.invalid) : error;
}

/** Reads the pairs as UTF-8, with a progress bar unless the reports are printed to the terminal. */
async function* readPairs(location: string, label = "Pairs"): AsyncGenerator<Uint8Array> {
  const stats = location === "-" ? undefined : statSync(location);
  if (stats?.isDirectory()) throw new Failure(`This is a folder, not a file of ${label.toLowerCase()}: ${location}`);
  const stream = stats ? createReadStream(location, { highWaterMark: READ_BYTES }) : process.stdin;
  const bar = stats?.size && !process.stdout.isTTY ? progressBar(label, "{percentage}%") : undefined;
  bar?.start(stats?.size ?? 0, 0);
  try {
    for await (const chunk of unpacked(stream)) {
      yield chunk;
      bar?.update(stream.bytesRead);
    }
  } catch (error) {
    refuseFile(error);
  } finally {
    bar?.stop();
  }
}

async function scoreHere(
  files: JoinedFiles,
  games: readonly Game[],
  options: PairOptions,
  print: typeof writeIfRead,
): Promise<PairsSummary> {
  const setup = { plugins: bundlesOf(games), options };
  const counter = new Counter();
  for await (const { bytes, counted } of scoreInParallel(setup, files.chunks())) {
    counter.add(counted);
    await print(bytes);
  }
  return counter.summary(options);
}

async function scoreInStore(
  files: JoinedFiles,
  games: readonly Game[],
  options: PairOptions,
  store: string,
  minutes: number,
  print: typeof writeIfRead,
) {
  const { openStore } = await import("../store/open-store.js");
  const { scoreInService } = await import("../bulk/in-service.js");
  const request = { location: files.names.join(", "), chunks: files.chunks(), options, minutes };
  return scoreInService({ store: await openStore(store), games }, request, print);
}

export async function score(locations: string[], flags: ScoreOptions): Promise<ExitStatus> {
  const { analyse, extract, groupBy, passAt, compare, store } = flags;
  // A mistyped name is found before the files ahead of it are scored.
  for (const location of locations) if (location !== "-") statSync(location);
  if (flags.summary !== undefined) checkReplaceable(flags.summary, SUMMARY_FILE);
  logToStandardError();
  const games = await withPlugins(PLAYABLE_GAMES, flags);
  const levels =
    flags.levels === undefined
      ? undefined
      : await (await import("../bulk/levels-argument.js")).readLevels(flags.levels);
  if (flags.tasks === "-" && locations.includes("-"))
    throw new Failure("Only one of the two files can be standard input.");
  const tasks =
    flags.tasks === undefined ? undefined : await readTasks(readPairs(flags.tasks, "Tasks")).catch(refuseFile);
  const options = { tasks, analyse, extract, groupBy, passAt, compare, levels };
  const files = new JoinedFiles(locations, readPairs);
  const print = (bytes: Uint8Array) => (flags.summary === undefined ? write : writeIfRead)(files.renumbered(bytes));
  const summary: PairsSummary & { failed?: unknown[] } = await (store === undefined
    ? scoreHere(files, games, options, print)
    : scoreInStore(files, games, options, store, flags.timeout, print));
  saySummary(summary, options, files);
  if (flags.summary !== undefined) writeFileSync(flags.summary, summaryCsv(summary, options));
  const { pluginFailures, unreadable, failedRequests, unknownIds, invalidSettings } = summary.faults;
  if (pluginFailures > 0 || summary.failed?.length) return EXIT.failed;
  return unreadable + failedRequests + unknownIds + invalidSettings > 0 ? EXIT.invalid : EXIT.done;
}
