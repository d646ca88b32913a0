import pMap from "p-map";
import { isExportMetadata } from "../../challenge/entries/gradescope.js";
import type { ChallengeFile } from "../../challenge/folder/files.js";
import { isConfig, isSubmission, levelAt } from "../../challenge/folder/layout.js";
import { clutterReason, entryPathOf, isZipName, pathFault, zipFolderFault } from "../../challenge/folder/paths.js";
import { groupBy } from "../../text/collections.js";
import { FileChanged, locate, RESCORE_MARKER } from "../store/inbox.js";
import { reportsOf } from "../store/keys.js";
import type { Job } from "../store/messages.js";
import type { Platform, Site } from "../store/ports.js";
import { StoredChallenge } from "../store/stored-challenge.js";

export const PATHS_PER_JOB = 50;

const isUsable = (path: string): boolean => !clutterReason(path) && !pathFault(path);

const couldBeEntry = (path: string): boolean => isUsable(path) && isSubmission(path) && !zipFolderFault(path);

async function membersOf(challenge: StoredChallenge, zip: ChallengeFile | undefined): Promise<string[]> {
  if (!zip) return [];
  try {
    const { members } = await (await challenge.archive(zip)).list();
    return members.filter(({ fault }) => !fault).map(({ name }) => `${zip.path}/${name}`);
  } catch (error) {
    if (error instanceof FileChanged) return [];
    throw error;
  }
}

/** The entry paths that have a report, in the challenge or in one zip of it. */
async function reportedPaths({ store, name }: StoredChallenge, zip?: string): Promise<string[]> {
  const prefix = reportsOf(name);
  const reports = await store.list(zip === undefined ? prefix : `${prefix}${zip}/`);
  return reports.flatMap(({ key }) => entryPathOf(key.slice(prefix.length)) ?? []);
}

async function everyPath(challenge: StoredChallenge): Promise<string[]> {
  const files = challenge.folder.files.filter(({ path }) => couldBeEntry(path));
  const expand = (file: ChallengeFile) => (isZipName(file.path) ? membersOf(challenge, file) : [file.path]);
  return [...(await pMap(files, expand, { concurrency: 2 })).flat(), ...(await reportedPaths(challenge))];
}

/** The entries without a report, and the reports without an entry: all that a change of `answers` can have left. */
async function misplacedPaths(challenge: StoredChallenge): Promise<string[]> {
  try {
    const entries = new Set((await challenge.inventory()).entries.map(({ path }) => path));
    const reported = new Set(await reportedPaths(challenge));
    return [...entries, ...reported].filter((path) => entries.has(path) !== reported.has(path));
  } catch (error) {
    if (error instanceof FileChanged) return everyPath(challenge);
    throw error;
  }
}

/** Partial credit needs more of each entry than was kept without it. If the file is changing, it may. */
const givesPartialCredit = (challenge: StoredChallenge): Promise<boolean> =>
  challenge.needsProgress().catch((error) => {
    if (error instanceof FileChanged) return true;
    throw error;
  });

/** A level that comes or goes can change which level any file answers, and an export's metadata whose it is. */
async function affectedPaths(site: Site, name: string, changed: string[]): Promise<string[]> {
  if (changed.some((path) => path === RESCORE_MARKER || levelAt(path) || isExportMetadata(path)))
    return everyPath(await StoredChallenge.whole(site, name));
  const challenge = await StoredChallenge.settings(site, name);
  if (changed.some(isConfig) && (await givesPartialCredit(challenge)))
    return everyPath(await StoredChallenge.whole(site, name));
  // A folder copied in alphabetical order brings its entries first. The first level's own event will cover them.
  if (challenge.levels.length === 0) return [];
  const expand = async (path: string) =>
    isZipName(path)
      ? [...(await membersOf(challenge, await challenge.fileAt(path))), ...(await reportedPaths(challenge, path))]
      : [path];
  const misplaced = changed.some(isConfig) ? await misplacedPaths(await StoredChallenge.whole(site, name)) : [];
  return [...misplaced, ...(await pMap(changed.filter(couldBeEntry), expand, { concurrency: 2 })).flat()];
}

export function jobsOf(challenge: string, affected: string[]): Job[] {
  // Sorted, so that the files of one zip share a job.
  const paths = [...new Set(affected)].filter(isUsable).sort();
  return Array.from({ length: Math.ceil(paths.length / PATHS_PER_JOB) }, (_, index) => ({
    challenge,
    paths: paths.slice(index * PATHS_PER_JOB, (index + 1) * PATHS_PER_JOB),
  }));
}

/** Turns the keys of created and removed objects into jobs. It does not matter which of the two happened, or when. */
export async function plan(keys: readonly string[], platform: Platform): Promise<{ jobs: number }> {
  const { jobs, hints } = platform;
  const changes = groupBy(
    [...new Set(keys)].flatMap((key) => locate(key) ?? []),
    ({ challenge }) => challenge,
  );
  let sent = 0;
  for (const [challenge, files] of changes) {
    const changed = files.map(({ path }) => path);
    const planned = challenge === "" ? [] : jobsOf(challenge, await affectedPaths(platform, challenge, changed));
    await jobs.send(planned);
    const areOnlyEntries = challenge !== "" && changed.every((path) => path !== RESCORE_MARKER && isSubmission(path));
    await hints.send([areOnlyEntries ? { challenge, task: "update" } : { challenge }]);
    sent += planned.length;
  }
  return { jobs: sent };
}
