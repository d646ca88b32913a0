// A rebuild lists a challenge, and makes its board and its result files match the inbox and the reports.
import pMap from "p-map";
import type { Config } from "../../challenge/config/config.js";
import { jsonText, resultsOf } from "../../challenge/exports/results.js";
import { statusOf } from "../../challenge/exports/status.js";
import { RESULT_FILES } from "../../challenge/folder/paths.js";
import type { Standings } from "../../challenge/marking/standings.js";
import { RUNTIME_VERSIONS } from "../../programs/versions.js";
import { parsOf, withStoredPars } from "../board/pars.js";
import { type Pointer, pointerKeyOf, type Snapshot } from "../board/snapshot.js";
import { writeSnapshot } from "../board/write-snapshot.js";
import { readDerived, writeDerived } from "../store/derived.js";
import { fingerprintOf } from "../store/inbox.js";
import {
  auditedKeyOf,
  checkpointsOf,
  derivedKey,
  lastRebuildKeyOf,
  lastSweepKeyOf,
  ranProgramsKeyOf,
  reportsOf,
  summaryCacheOf,
} from "../store/keys.js";
import { nowOn, type Platform } from "../store/ports.js";
import { publish, readResult } from "../store/result-files.js";
import { rulesVersion, StoredChallenge, untilUnchanged } from "../store/stored-challenge.js";
import {
  type HashedTally,
  readSummaryCache,
  type SummaryCache,
  summariesOf,
  writeSummaryCache,
} from "../store/summary-cache.js";
import { notifyWebhooks } from "../webhooks/notify.js";
import { isMidRescore, withProgramsHeld } from "./rescores.js";
import { type Scan, scanChallenge } from "./scan.js";

/** The queue's clock and a worker's may differ by this much. */
const CLOCK_SKEW_MS = 1000;

/** Changes with any upgrade that can outdate a report. */
const releaseOf = (games: Platform["games"]): string => rulesVersion(games) + JSON.stringify(RUNTIME_VERSIONS);

/** The summaries that a scan found, and that the published standings do not count yet. */
function summariesBeyond(published: HashedTally, found: HashedTally): SummaryCache["waiting"] {
  const counted = new Map(summariesOf(published));
  return Object.fromEntries(summariesOf(found).filter(([hash]) => !counted.has(hash)));
}

/** Publishes what one scan of a challenge found. */
class Rebuild {
  private readonly pending: number;

  constructor(
    private readonly challenge: StoredChallenge,
    private readonly scan: Scan,
    private readonly platform: Platform,
  ) {
    this.pending = scan.pending.length;
  }

  /** Gives the snapshot that it leaves in use. */
  async run(cache: SummaryCache, listedAt: number): Promise<Snapshot | undefined> {
    const { challenge, scan, platform, pending } = this;
    const { config, problems: configProblems } = await challenge.config();
    const problems = [...configProblems, ...scan.levelProblems];
    if (!config || isMidRescore(scan, cache.published)) {
      const snapshot = await this.#keepStandings(cache.published, config);
      if (!config) await this.#publish("status.json", jsonText(statusOf(scan.tally, problems)));
      await notifyWebhooks({ folder: challenge.folder, config }, platform);
      return snapshot;
    }
    const { tally, programLevels, heldPars } = withProgramsHeld(scan, cache.published);
    const rules = withStoredPars(config, heldPars);
    const published = { tally, pars: parsOf(rules), asOf: listedAt, programLevels };
    // The cache goes first, so that after a crash `isMidRescore` still knows every entry that the standings show.
    await this.#writeCache(published);
    const { files, ranking } = resultsOf(tally, rules, problems, pending);
    const snapshot = await writeSnapshot(challenge, published, rules, ranking);
    await this.#pointAt(snapshot, config);
    for (const name of RESULT_FILES) await this.#publish(name, files[name]);
    await notifyWebhooks({ folder: challenge.folder, config, results: { tally, ranking } }, platform);
    return snapshot;
  }

  /** Nobody may see half a rescore, so the standings stay on the earlier summaries and only `pending` moves. */
  async #keepStandings(published: SummaryCache["published"], config?: Config): Promise<Snapshot | undefined> {
    const { challenge, pending } = this;
    const { store, name } = challenge;
    await this.#writeCache(published);
    // The earlier summaries are ranked under today's rules, so that a ban or a freeze does not wait for the rescore.
    const snapshot =
      config && published.tally.entries.length > 0
        ? await writeSnapshot(challenge, published, withStoredPars(config, published.pars))
        : (await readDerived<Pointer>(store, pointerKeyOf(name)))?.snapshot;
    await this.#pointAt(snapshot, config);
    const standings = await readResult<Standings>(store, name, "standings.json");
    if (standings) await this.#publish("standings.json", jsonText({ ...standings, pending }));
    return snapshot;
  }

  #writeCache(published: SummaryCache["published"]): Promise<void> {
    const { store, name, games } = this.challenge;
    const { archives, trials, tally } = this.scan;
    const waiting = published.tally === tally ? {} : summariesBeyond(published.tally, tally);
    return writeSummaryCache(store, name, { published, waiting, archives, trials, rules: releaseOf(games) });
  }

  /** Makes a snapshot the board that the API shows. */
  #pointAt(snapshot: Snapshot | undefined, config: Config | undefined): Promise<void> {
    const { store, name, levelsVersion } = this.challenge;
    const pointer: Pointer = { snapshot, pending: this.pending, pars: config && parsOf(config), levelsVersion };
    return writeDerived(store, pointerKeyOf(name), pointer);
  }

  /**
   * `status.json` is written last. Once nothing is pending it carries the inbox's fingerprint, which `push` waits for.
   */
  #publish(file: string, text: string | undefined): Promise<void> {
    const { store, name, folder } = this.challenge;
    const settled = file === "status.json" && this.pending === 0 ? fingerprintOf(folder) : undefined;
    return publish(store, reportsOf(name) + file, text, settled);
  }
}

/** Gives the derived files and folders that it leaves in use. */
async function rebuildOnce(
  name: string,
  platform: Platform,
): Promise<{ pending: number; inUse: (string | undefined)[] }> {
  const { store, tasks } = platform;
  const cache = await readSummaryCache(store, name);
  const listedAt = nowOn(platform);
  const challenge = await StoredChallenge.whole(platform, name, cache.published.tally.entries);
  if (challenge.folder.files.length === 0) {
    for (const file of RESULT_FILES) await publish(store, reportsOf(name) + file, undefined);
    await publish(store, summaryCacheOf(name), undefined);
    await notifyWebhooks({ folder: challenge.folder }, platform);
    return { pending: 0, inUse: [] };
  }
  const scan = await scanChallenge(challenge, cache);
  // No event tells of an upgrade, so the audit must find the reports that new rules have outdated.
  const wasScored = cache.published.tally.entries.length > 0 || scan.hasOutdatedReports;
  if (wasScored && cache.rules !== releaseOf(platform.games)) await tasks.send([{ kind: "audit", challenge: name }]);
  const snapshot = await new Rebuild(challenge, scan, platform).run(cache, listedAt);
  if (scan.isCutShort) await tasks.send([{ kind: "rebuild", challenge: name }]);
  const checkpoints = scan.programHashes.map((inputHash) => checkpointsOf(name, inputHash));
  const inUse = [pointerKeyOf(name), lastRebuildKeyOf(name), ranProgramsKeyOf(name), snapshot?.key, ...checkpoints];
  return { pending: scan.pending.length, inUse };
}

/**
 * `askedAt` is when the task was sent. If a finished rebuild began after that, there is nothing to do. That is how the
 * tasks that pile up during one rebuild come to share the next.
 */
export async function rebuild(name: string, platform: Platform, askedAt = Infinity): Promise<Record<string, number>> {
  const { store } = platform;
  const startedAt = nowOn(platform);
  const lastStartedAt = (await readDerived<number>(store, lastRebuildKeyOf(name))) ?? -Infinity;
  // A time in the future comes from a wrong clock, and must not stop every rebuild until then.
  if (askedAt + CLOCK_SKEW_MS < lastStartedAt && lastStartedAt <= startedAt) return { skipped: 1 };
  // Earlier releases wrote this file, and it may give a team's grade to somebody else.
  await publish(store, `${reportsOf(name)}moodle.csv`, undefined);
  // Listed before the inbox, since a later batch of summaries may hold entries that the listing of the inbox misses.
  const derived = await store.list(derivedKey(name, ""));
  const { pending, inUse } = await untilUnchanged(() => rebuildOnce(name, platform));
  // What is left is old snapshots and checkpoints, the batches that are now in the cache, and the files of earlier releases.
  const kept = new Set([...inUse, lastSweepKeyOf(name), auditedKeyOf(name)]);
  const unused = derived.filter(({ key }) => !kept.has(key) && !kept.has(key.replace(/[^/]*$/, "")));
  await pMap(unused, ({ key }) => store.delete(key), { concurrency: 48, stopOnError: false });
  if (inUse.length > 0) await writeDerived(store, lastRebuildKeyOf(name), startedAt);
  return { pending };
}
