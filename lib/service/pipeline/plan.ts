import pMap from "p-map";
import { isEnvelopePath } from "../../challenge/entries/envelope.js";
import { isExportMetadata } from "../../challenge/entries/gradescope.js";
import { ownSettingsAt } from "../../challenge/entries/own-settings.js";
import { pathsSentWith } from "../../challenge/entries/sent-together.js";
import { isConfig, levelAt } from "../../challenge/folder/layout.js";
import { isZipName } from "../../challenge/folder/paths.js";
import { groupBy } from "../../text/collections.js";
import { FileChanged, listFolder, locate, RESCORE_MARKER } from "../store/inbox.js";
import { ranProgramsKeyOf } from "../store/keys.js";
import type { Dependencies, Platform } from "../store/ports.js";
import { StoredChallenge } from "../store/stored-challenge.js";
import { couldBeEntry, jobsOf, pathsInZip, reportedPaths, submittedPaths, WITHOUT_TRIALS } from "./paths.js";
import { lastSweep } from "./sweep.js";

/**
 * An entry that arrives before its level was swept sets a timer too, in case the level's event is lost. That timer waits
 * this many times as long, so that the level's own goes first.
 */
const FALLBACK_DELAY_FACTOR = 12;

/**
 * The entries without a report, and the reports without an entry. A change of `answers` in `challenge.json` leaves
 * these, since it decides which files are entries.
 */
async function misplacedPaths(deps: Dependencies, name: string): Promise<string[]> {
  const challenge = await StoredChallenge.whole(deps, name);
  const reported = new Set(await reportedPaths(challenge));
  try {
    const entries = new Set((await challenge.inventory(WITHOUT_TRIALS)).entries.map(({ path }) => path));
    return [...entries, ...reported].filter((path) => entries.has(path) !== reported.has(path));
  } catch (error) {
    if (error instanceof FileChanged) return [...(await submittedPaths(challenge)), ...reported];
    throw error;
  }
}

/**
 * Whether `challenge.json` can outdate a report, which it does by partial credit and by a level's `program`, even one that
 * it has just lost. If the file changes while it is read, this assumes that it can.
 */
async function reportsDependOnConfig(challenge: StoredChallenge): Promise<boolean> {
  try {
    if ((await challenge.needsProgress()) || (await challenge.takesPrograms())) return true;
    return (await challenge.store.head(ranProgramsKeyOf(challenge.name))) !== undefined;
  } catch (error) {
    if (error instanceof FileChanged) return true;
    throw error;
  }
}

/**
 * Whether every entry must be checked again. A level that comes or goes can change which level any file answers, and a
 * Gradescope export's metadata can change whose file it is.
 */
const affectsAll = async (challenge: StoredChallenge, changed: string[]): Promise<boolean> =>
  changed.some((path) => path === RESCORE_MARKER || levelAt(path) || isExportMetadata(path)) ||
  (changed.some(isConfig) && (await reportsDependOnConfig(challenge)));

async function affectedPaths(challenge: StoredChallenge, changed: string[]): Promise<string[]> {
  const expand = async (path: string) =>
    isZipName(path)
      ? [...(await pathsInZip(challenge, await challenge.fileAt(path))), ...(await reportedPaths(challenge, path))]
      : [path, ...(await pathsSentWith(challenge, path)).filter((each) => couldBeEntry(each) && !isZipName(each))];
  const misplaced = changed.some(isConfig) ? await misplacedPaths(challenge, challenge.name) : [];
  return [...misplaced, ...(await pMap(changed.filter(couldBeEntry), expand, { concurrency: 2 })).flat()];
}

/** In a challenge with no level, a change of a folder's settings affects every file in that folder, and no other. */
async function affectedWithoutLevel(challenge: StoredChallenge, changed: string[]): Promise<string[]> {
  const folders = new Set(changed.flatMap((path) => ownSettingsAt(path)?.folder ?? []));
  const listed = await pMap(folders, (folder) => listFolder(challenge.store, challenge.name, folder), {
    concurrency: 8,
  });
  // A file at the top has no folder to bring settings, unless it is a zip. A first level's own event will cover it.
  const others = changed.filter((path) => path.includes("/") || isZipName(path) || isConfig(path));
  const paths = [...(await submittedPaths(challenge, listed.flat())), ...(await affectedPaths(challenge, others))];
  return paths.filter((path) => !ownSettingsAt(path));
}

/** Gives the paths to score now, and leaves any others to a sweep. */
async function pathsToScore(name: string, changed: string[], platform: Platform): Promise<string[]> {
  const challenge = await StoredChallenge.withoutEntries(platform, name);
  const isAllAffected = await affectsAll(challenge, changed);
  if (!isAllAffected && challenge.levels.length === 0) return affectedWithoutLevel(challenge, changed);
  // An entry sent through the API is scored at once, since its sender is waiting.
  const envelopes = changed.filter(isEnvelopePath);
  if (envelopes.length === changed.length) return envelopes;
  const last = await lastSweep(platform.store, name);
  const sweep = { levels: challenge.levelsVersion, after: last.number };
  // The usual case: the levels are as the last sweep saw them, so only the changed files need scoring.
  if (!isAllAffected && last.levels === sweep.levels) return affectedPaths(challenge, changed);
  const seconds = (platform.pacing?.secondsBeforeSweep ?? 0) * (isAllAffected ? 1 : FALLBACK_DELAY_FACTOR);
  await platform.jobs.send([{ kind: "sweep-timer", challenge: name, ...sweep }], seconds);
  return envelopes;
}

/** Turns the keys of created and removed objects into jobs. It does not matter which of the two happened, or when. */
export async function plan(keys: readonly string[], platform: Platform): Promise<{ jobs: number }> {
  const { jobs, tasks } = platform;
  const changes = groupBy(
    [...new Set(keys)].flatMap((key) => locate(key) ?? []),
    ({ challenge }) => challenge,
  );
  let sent = 0;
  for (const [challenge, files] of changes) {
    const changed = files.map(({ path }) => path);
    // These files are in no challenge's folder.
    if (challenge === "") {
      await tasks.send([{ kind: "loose-files" }]);
      continue;
    }
    const planned = jobsOf(challenge, await pathsToScore(challenge, changed, platform));
    await jobs.send(planned);
    await tasks.send([{ kind: "rebuild", challenge }]);
    sent += planned.length;
  }
  return { jobs: sent };
}
