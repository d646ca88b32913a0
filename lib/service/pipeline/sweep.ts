// A sweep sends a job for every path of a challenge. A timer asks for it, so that one sweep covers a run of changes.
import { readDerived, writeDerived } from "../store/derived.js";
import { lastSweepKeyOf } from "../store/keys.js";
import type { JobOf, TaskOf } from "../store/messages.js";
import type { Platform, Store } from "../store/ports.js";
import { StoredChallenge } from "../store/stored-challenge.js";
import { jobsOf, reportedPaths, submittedPaths } from "./paths.js";

/**
 * The record of a challenge's latest sweep. It is stored before the sweep lists the inbox, so whoever reads number N
 * knows that any sweep above N will see the files that are there now.
 */
interface Sweep {
  number: number;
  /** The challenge's `levelsVersion` when the sweep began. */
  levels?: string;
  isDone?: true;
}

export const lastSweep = async (store: Store, challenge: string): Promise<Sweep> =>
  (await readDerived<Sweep>(store, lastSweepKeyOf(challenge))) ?? { number: 0 };

/** Asks for the sweep, unless the levels have changed again, in which case that change has a timer of its own. */
export async function onSweepTimer(
  { challenge, levels, after }: JobOf<"sweep-timer">,
  platform: Platform,
): Promise<void> {
  const { levelsVersion } = await StoredChallenge.withoutEntries(platform, challenge);
  if (levelsVersion === levels) await platform.tasks.send([{ kind: "sweep", challenge, after }]);
}

/** Sweeps are numbered to tell a repeated task from a new one. The levels' version cannot, as a level may change back. */
export async function sweep(
  { challenge: name, after }: TaskOf<"sweep">,
  platform: Platform,
): Promise<{ jobs: number }> {
  const { store } = platform;
  const last = await lastSweep(store, name);
  if (last.isDone && last.number > after) return { jobs: 0 };
  const challenge = await StoredChallenge.withoutEntries(platform, name);
  const begun = { number: last.number + 1, levels: challenge.levelsVersion };
  await writeDerived(store, lastSweepKeyOf(name), begun satisfies Sweep);
  const hasLevels = challenge.levels.length > 0;
  const submitted = new Set(await submittedPaths(await StoredChallenge.whole(platform, name)));
  const send = async (paths: string[]) => {
    const jobs = jobsOf(name, paths);
    await platform.jobs.send(jobs);
    return jobs.length;
  };
  // The reports are listed last, so that scoring need not wait for that.
  const jobs =
    (await send([...submitted])) +
    (await send((await reportedPaths(challenge)).filter((path) => !submitted.has(path))));
  // Nothing is kept of a deleted challenge.
  await (hasLevels
    ? writeDerived(store, lastSweepKeyOf(name), { ...begun, isDone: true } satisfies Sweep)
    : store.delete(lastSweepKeyOf(name)));
  return { jobs };
}
