// Which paths may need a report, or have one.
import pMap from "p-map";
import type { ChallengeFile } from "../../challenge/folder/files.js";
import { isSubmission } from "../../challenge/folder/layout.js";
import { clutterReason, entryPathOf, isZipName, pathError, zipFolderError } from "../../challenge/folder/paths.js";
import { FileChanged } from "../store/inbox.js";
import { reportsOf } from "../store/keys.js";
import type { ScoreJob } from "../store/messages.js";
import type { StoredChallenge } from "../store/stored-challenge.js";

export const PATHS_PER_JOB = 50;

/** Options for an inventory that only needs to know which files are entries, and so need not play the misnamed ones. */
export const WITHOUT_TRIALS = { trials: async () => [] };

const isUsable = (path: string): boolean => !clutterReason(path) && !pathError(path);

export const couldBeEntry = (path: string): boolean => isUsable(path) && isSubmission(path) && !zipFolderError(path);

/**
 * The paths of a zip's readable files. A zip that changes meanwhile gives none, since that change has its own event.
 */
export async function pathsInZip(challenge: StoredChallenge, zip: ChallengeFile | undefined): Promise<string[]> {
  if (!zip) return [];
  try {
    const { members } = await (await challenge.archive(zip)).list();
    return members.filter(({ error }) => !error).map(({ name }) => `${zip.path}/${name}`);
  } catch (error) {
    if (error instanceof FileChanged) return [];
    throw error;
  }
}

/** The entry paths that have a report, in the challenge or in one zip of it. */
export async function reportedPaths({ store, name }: StoredChallenge, zip?: string): Promise<string[]> {
  const prefix = reportsOf(name);
  const reports = await store.list(zip === undefined ? prefix : `${prefix}${zip}/`);
  return reports.flatMap(({ key }) => entryPathOf(key.slice(prefix.length)) ?? []);
}

/** Every path among some listed files that could be an entry. By default those are all of the challenge's. */
export async function submittedPaths(challenge: StoredChallenge, listed = challenge.folder.files): Promise<string[]> {
  const files = listed.filter(({ path }) => couldBeEntry(path));
  const zips = files.filter(({ path }) => isZipName(path));
  const members = await pMap(zips, (zip) => pathsInZip(challenge, zip), { concurrency: 2 });
  return [...files.map(({ path }) => path).filter((path) => !isZipName(path)), ...members.flat()];
}

export function jobsOf(challenge: string, affected: string[]): ScoreJob[] {
  // Sorted, so that the files of one zip share a job.
  const paths = [...new Set(affected)].filter(isUsable).sort();
  return Array.from({ length: Math.ceil(paths.length / PATHS_PER_JOB) }, (_, index) => ({
    kind: "score",
    challenge,
    paths: paths.slice(index * PATHS_PER_JOB, (index + 1) * PATHS_PER_JOB),
  }));
}
