import pMap from "p-map";
import type { Entry } from "../../challenge/entries/inventory.js";
import { splitAtZip } from "../../challenge/folder/paths.js";
import { scoreEntry } from "../../challenge/grade.js";
import { summarise } from "../../challenge/marking/summary.js";
import { MIB } from "../../text/limits.js";
import { hasFailed, noteFailure } from "../store/failure-notes.js";
import { FileChanged } from "../store/inbox.js";
import { type ProgramJob, pathsOf, type ScoreJob } from "../store/messages.js";
import type { Delivery, Platform } from "../store/ports.js";
import { ReportFiles, WITH_PROGRESS } from "../store/report-files.js";
import { StoredChallenge } from "../store/stored-challenge.js";
import { type SummaryBatch, writeBatch } from "../store/summary-cache.js";
import { scoreInTurn } from "./turn.js";

/** Enough to read, play and store the slowest entry that the limits allow. */
const TIME_FOR_ONE_ENTRY_MS = 90_000;
/** Larger files are scored one at a time, to fit in memory. */
const SMALL_FILE_BYTES = 2 * MIB;
const SMALL_FILES_AT_ONCE = 8;

/** Takes the place of the input hash for a path that is no entry, and so should have no report. */
const NO_REPORT = "";

/** Whether a path's file, with any settings that its folder brings, is small. A file in a zip may unpack to any size. */
async function isSmall(challenge: StoredChallenge, path: string): Promise<boolean> {
  if (splitAtZip(path).inner !== undefined) return false;
  const file = await challenge.fileAt(path);
  const settings = file && challenge.levels.length === 0 ? await challenge.settingsFor(path) : undefined;
  return (settings?.files ?? []).reduce((bytes, { size }) => bytes + size, file?.size ?? 0) <= SMALL_FILE_BYTES;
}

/** Makes the reports of some paths match the inbox. */
class Reconciler {
  /** `failed` counts plug-ins' mistakes. */
  readonly counts = { written: 0, removed: 0, unchanged: 0, failed: 0 };
  readonly batch: SummaryBatch = [];
  /** Each path not yet known to be right, with the input hash that this worker last gave its reports. */
  readonly open: Map<string, string | undefined>;
  /** The paths that are left to the queue of programs. */
  readonly programs: string[] = [];

  constructor(
    private readonly deps: Platform,
    private readonly job: ScoreJob | ProgramJob,
    private readonly hasTime: () => boolean,
    private readonly isRetry: boolean,
    private readonly failure?: string,
  ) {
    this.open = new Map(pathsOf(job).map((path) => [path, undefined]));
  }

  /**
   * A slow write may replace a newer worker's report. So after writing a path's reports, this reads the inbox again,
   * and the path stays open until its input hash is still the one that was written.
   */
  async run(): Promise<void> {
    while (this.open.size > 0 && this.hasTime()) {
      const challenge = await StoredChallenge.withoutEntries(this.deps, this.job.challenge);
      const oneByOne: string[] = [];
      const settleIfSmall = async (path: string) => {
        if (await isSmall(challenge, path)) await this.#settle(path, challenge);
        else oneByOne.push(path);
      };
      // A failure must not leave writes running after the job has ended, when nothing would check them.
      await pMap([...this.open.keys()], settleIfSmall, { concurrency: SMALL_FILES_AT_ONCE, stopOnError: false });
      for (const path of oneByOne.sort()) await this.#settle(path, challenge);
    }
  }

  async #settle(path: string, challenge: StoredChallenge): Promise<void> {
    if (!this.hasTime()) return;
    try {
      const entry = await challenge.find(path);
      const inputHash = entry ? await challenge.inputHashOf(entry) : NO_REPORT;
      if (this.open.get(path) === inputHash) this.open.delete(path);
      else if (entry) await this.#writeReports(challenge, entry, inputHash);
      else await this.#removeReports(path);
    } catch (error) {
      if (!(error instanceof FileChanged)) throw error;
    }
  }

  #leaveUnchanged(path: string): void {
    this.counts.unchanged++;
    this.open.delete(path);
  }

  async #removeReports(path: string): Promise<void> {
    const wasRemoved = await new ReportFiles(this.deps, this.job.challenge, path).remove();
    if (!wasRemoved) return this.#leaveUnchanged(path);
    this.counts.removed++;
    this.open.set(path, NO_REPORT);
  }

  async #writeReports(challenge: StoredChallenge, entry: Entry, inputHash: string): Promise<void> {
    const { path } = entry;
    const files = new ReportFiles(this.deps, challenge.name, path);
    if (await files.etagsIfCurrent(inputHash)) return this.#leaveUnchanged(path);
    // This worker's earlier report no longer counts as written, even if it stops here.
    this.open.set(path, undefined);
    // This entry may be what crashed the last delivery. If it does so again, its outdated report must not remain.
    if (this.isRetry) await files.remove();
    // Other programs wait for each retry, so one that has already failed gets a single try from each further job.
    const isRepeat = this.isRetry && this.job.kind === "program";
    if (isRepeat && (await hasFailed(challenge.store, challenge.name, inputHash))) return this.#leaveUnchanged(path);
    const level = await challenge.levelOf(entry);
    const content = this.failure || level.program ? undefined : await challenge.read(entry);
    if (!this.hasTime()) return;
    const play = async () => {
      if (this.failure) return { reason: this.failure, isServiceFault: true };
      if (level.program) return this.job.kind === "program" && scoreInTurn(this.deps, challenge, entry, inputHash);
      const played = await this.deps.handover?.find(inputHash);
      return scoreEntry(entry, content, level, inputHash.endsWith(WITH_PROGRESS), played);
    };
    const scored = await play();
    if (!scored) {
      this.programs.push(path);
      this.open.delete(path);
      return;
    }
    if ("reason" in scored) {
      await files.remove();
      await noteFailure(challenge.store, inputHash, { challenge: challenge.name, path, ...scored });
      this.counts.failed++;
    } else {
      await files.write({ ...scored, inputHash });
      this.batch.push([inputHash, summarise(scored)]);
      this.counts.written++;
    }
    this.open.set(path, inputHash);
  }
}

/**
 * Scores one job. What it cannot finish goes back as single paths, so that a bad entry takes no other down with it.
 * Given a `failure`, an entry that needs playing fails for that reason.
 */
export async function score(job: ScoreJob | ProgramJob, delivery: Delivery, platform: Platform, failure?: string) {
  const { jobs, tasks } = platform;
  const { challenge } = job;
  const paths = pathsOf(job);
  const hasTime = () => delivery.timeLeftMs() >= TIME_FOR_ONE_ENTRY_MS;
  const reconciler = new Reconciler(platform, job, hasTime, delivery.redelivered, failure);
  // A redelivered job of several paths is split up unscored, since any one of them may have crashed the last worker.
  if (paths.length === 1 || !delivery.redelivered) await reconciler.run();
  const unfinished = [...reconciler.open.keys()];
  // A single path is not sent as a new job, or one that always runs out of time would never reach the dead-letter
  // queue.
  if (paths.length === 1 && unfinished.length === 1) throw new Error(`There was no time to finish ${paths[0]}.`);
  await jobs.send([
    ...unfinished.map((path): ScoreJob => ({ kind: "score", challenge, paths: [path] })),
    ...reconciler.programs.sort().map((path): ProgramJob => ({ kind: "program", challenge, path })),
  ]);
  await writeBatch(platform.store, challenge, reconciler.batch);
  // This is sent even if nothing changed, since an earlier worker may have crashed between its write and its task.
  await tasks.send([{ kind: "rebuild", challenge }]);
  return { ...reconciler.counts, requeued: unfinished.length };
}
