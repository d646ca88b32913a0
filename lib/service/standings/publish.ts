import { jsonText, resultsOf } from "../../challenge/exports/results.js";
import { statusOf } from "../../challenge/exports/status.js";
import { RESULT_FILES, splitAtZip } from "../../challenge/folder/paths.js";
import type { Standings } from "../../challenge/marking/standings.js";
import { FileChanged } from "../store/inbox.js";
import { ledgerOf, reportsOf } from "../store/keys.js";
import type { Site } from "../store/ports.js";
import { publish, readResult } from "../store/result-files.js";
import { StoredChallenge } from "../store/stored-challenge.js";
import { type Census, takeCensus } from "./census.js";
import { fingerprintOf, type Ledger, readLedger, writeLedger } from "./ledger.js";
import { explainLooseFiles } from "./loose-files.js";

/** After so many, the queue takes over the retrying. */
const MAX_TRIES = 5;

/** A replaced zip may hold other names than before, so its files are matched by the zip. */
function isMidRescore({ pending }: Census, { tally }: Ledger): boolean {
  const counted = new Set(tally.entries.map(({ path }) => splitAtZip(path).outer));
  return pending.some(({ file }) => counted.has(file.path));
}

async function reconcile(stored: StoredChallenge): Promise<number> {
  const { store, name: challenge } = stored;
  const keyOf = (name: string) => reportsOf(challenge) + name;
  const before = await readLedger(store, challenge);
  const census = await takeCensus(stored, before);
  const { tally, archives } = census;
  const loaded = await stored.config();
  const problems = [...loaded.problems, ...census.levelProblems];
  const pending = census.pending.length;
  // The last file written names the state of the inbox that it settles, which is what `push` waits for.
  const settled = pending === 0 ? fingerprintOf(stored.folder) : undefined;

  if (!loaded.config || isMidRescore(census, before)) {
    const counted = new Set(before.tally.entries.map(({ stamp }) => stamp));
    const read = tally.entries.filter(({ stamp }) => !counted.has(stamp));
    const waiting = Object.fromEntries(read.map(({ stamp, summary }) => [stamp, summary]));
    await writeLedger(store, challenge, { ...before, waiting, archives }, before);
    const standings = await readResult<Standings>(store, challenge, "standings.json");
    if (standings) await publish(store, keyOf("standings.json"), jsonText({ ...standings, pending }));
    if (!loaded.config)
      await publish(store, keyOf("status.json"), jsonText(statusOf(tally, undefined, problems)), settled);
    return pending;
  }
  // The ledger goes first: after a crash it may know of entries that the standings do not show, but never the reverse.
  await writeLedger(store, challenge, { format: 1, tally, waiting: {}, archives }, before);
  const { files } = resultsOf(tally, loaded.config, problems, pending);
  for (const name of RESULT_FILES)
    await publish(store, keyOf(name), files[name], name === "status.json" ? settled : undefined);
  return pending;
}

async function forget({ store, name: challenge }: StoredChallenge): Promise<void> {
  for (const name of RESULT_FILES) await publish(store, reportsOf(challenge) + name, undefined);
  await publish(store, ledgerOf(challenge), undefined);
}

/** Makes a challenge's result files match its inbox and reports. Only one worker may do so for a challenge at a time. */
export async function publishStandings(challenge: string, site: Site): Promise<{ pending: number }> {
  if (challenge === "") return explainLooseFiles(site.store).then(() => ({ pending: 0 }));
  for (let tries = 1; ; tries++) {
    const stored = await StoredChallenge.whole(site, challenge);
    if (stored.folder.files.length === 0) return forget(stored).then(() => ({ pending: 0 }));
    try {
      return { pending: await reconcile(stored) };
    } catch (error) {
      if (!(error instanceof FileChanged) || tries === MAX_TRIES) throw error;
    }
  }
}
