import { setTimeout as sleep } from "node:timers/promises";
import { type ChallengeStatus, OUT_OF_MEMORY } from "../../lib/challenge/exports/status.js";
import { CONFIG_FILE } from "../../lib/challenge/folder/layout.js";
import { lateTest } from "../../lib/challenge/marking/lateness.js";
import type { Standings } from "../../lib/challenge/marking/standings.js";
import { LocalPipeline } from "../../lib/platform/local/pipeline.js";
import { FolderStore } from "../../lib/platform/local/store/folder-store.js";
import { lockFolder } from "../../lib/platform/local/store/lock.js";
import { LocalRunner } from "../../lib/sandbox/local-runner.js";
import { fetchResults, pathsOfResults, settledInbox } from "../../lib/service/standings/fetch-results.js";
import { fingerprintOf, listWhole, RESCORE_MARKER } from "../../lib/service/store/inbox.js";
import { inboxOf, reportsOf } from "../../lib/service/store/keys.js";
import type { Dependencies } from "../../lib/service/store/ports.js";
import { readResult } from "../../lib/service/store/result-files.js";
import { StoredChallenge } from "../../lib/service/store/stored-challenge.js";
import { readSummaryCache } from "../../lib/service/store/summary-cache.js";
import { isError } from "../../lib/text/problems.js";
import { printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, explain, Failure } from "../failure.js";
import type { OutputFolder } from "../files/output-folder.js";
import { runtimesFolder } from "../files/package-files.js";
import { complain, say, showProblems } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";
import { saySummary, sayUnscored } from "../terminal/summary.js";

const FIRST_PAUSE_MS = 100;
const MAX_PAUSE_MS = 5_000;

/** Yields for each poll, at growing intervals, until the time is up. */
export async function* pollsWithin(minutes: number): AsyncGenerator<void> {
  const deadline = Date.now() + minutes * 60_000;
  for (let pause = FIRST_PAUSE_MS; Date.now() < deadline; pause = Math.min(pause * 1.5, MAX_PAUSE_MS)) {
    yield;
    await sleep(pause);
  }
}

/** A folder has no Lambdas behind it, so unless `serve` is running on it, the work is done here. */
export async function scoreIfNobodyElseDoes(deps: Dependencies, changedKey: string): Promise<void> {
  const { store } = deps;
  const unlock = store instanceof FolderStore ? await lockFolder(store.root) : undefined;
  if (!unlock) return;
  const errors: unknown[] = [];
  const runner = new LocalRunner({ runtimes: runtimesFolder(), games: deps.games });
  const pipeline = new LocalPipeline({ ...deps, runner }, (error) => errors.push(error), { areTasksLast: true });
  try {
    await pipeline.notify([changedKey]);
    await pipeline.idle();
  } finally {
    await pipeline.stop();
    runner.close();
    unlock();
  }
  if (errors.length > 0) throw new Failure(`Scoring failed. ${explain(errors[0])}`);
}

/** Fetches and shows the results. It gives no status if they changed meanwhile. */
async function collect(deps: Dependencies, challenge: string, output?: OutputFolder): Promise<ExitStatus | undefined> {
  const { store } = deps;
  const status = await readResult<ChallengeStatus>(store, challenge, "status.json");
  const errors = status?.problems.filter(isError) ?? [];
  if (errors.some(({ file }) => file === CONFIG_FILE)) {
    showProblems(errors);
    complain("The earlier standings, if any, stay in place until that is mended.");
    return EXIT.invalid;
  }
  const standings = await readResult<Standings>(store, challenge, "standings.json");
  const { tally } = (await readSummaryCache(store, challenge)).published;
  const { bestEffort: config } = await (await StoredChallenge.withoutEntries(deps, challenge)).writtenConfig();
  if (!status || !standings || !config) return undefined;
  output?.prepare(pathsOfResults(tally));
  if (output && !(await fetchResults(deps, challenge, tally, (path, content) => output.write(path, content))))
    return undefined;
  showProblems(status.problems);
  saySummary(tally, standings, lateTest(tally, config));
  sayUnscored(status.failed);
  say(printable(`The results are in ${output?.root ?? `the store, under ${reportsOf(challenge)}`}`));
  return status.failed.length > 0 ? EXIT.failed : errors.length > 0 ? EXIT.invalid : EXIT.done;
}

/** Waits for results made from the inbox as it is now, or as it is later, never as it was before. */
export async function awaitResults(
  deps: Dependencies,
  challenge: string,
  minutes: number,
  output?: OutputFolder,
): Promise<ExitStatus> {
  const { store } = deps;
  const seen = new Set<string | undefined>();
  const bar = progressBar("Scoring");
  let mostPending = 0;
  let hasWarned = false;
  for await (const _ of pollsWithin(minutes)) {
    await scoreIfNobodyElseDoes(deps, inboxOf(challenge) + RESCORE_MARKER);
    seen.add(fingerprintOf(await listWhole(store, challenge)));
    if (seen.has(await settledInbox(store, challenge))) {
      bar.stop();
      const status = await collect(deps, challenge, output);
      if (status !== undefined) return status;
    }
    // The wait goes on, since the problem may date from before the stack was given more memory.
    const status = hasWarned ? undefined : await readResult<ChallengeStatus>(store, challenge, "status.json");
    const outOfMemory = status?.problems.find(({ code }) => code === OUT_OF_MEMORY);
    if (outOfMemory) {
      complain(printable(outOfMemory.message));
      hasWarned = true;
    }
    const pending = (await readResult<Standings>(store, challenge, "standings.json"))?.pending ?? 0;
    mostPending = Math.max(mostPending, pending);
    if (!bar.isActive && pending > 0) bar.start(mostPending, 0);
    bar.setTotal(mostPending);
    bar.update(mostPending - pending);
  }
  bar.stop();
  throw new Failure(
    `The files are stored, but no results came within ${minutes} minutes. Check that the service is running.`,
  );
}
