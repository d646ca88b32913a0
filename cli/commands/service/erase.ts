import { setTimeout as sleep } from "node:timers/promises";
import type { ChallengeStatus } from "../../../lib/challenge/exports/status.js";
import { CONFIG_FILE } from "../../../lib/challenge/folder/layout.js";
import { deleteVersions, eraseCurrent } from "../../../lib/service/admin/erase/apply.js";
import { Subject } from "../../../lib/service/admin/erase/person.js";
import { type Erasure, planErasure } from "../../../lib/service/admin/erase/plan.js";
import type { Version } from "../../../lib/service/admin/erase/versions.js";
import { claimName, skeletonOf } from "../../../lib/service/admin/names.js";
import { listTokens } from "../../../lib/service/admin/tokens.js";
import { settledInbox } from "../../../lib/service/standings/fetch-results.js";
import { challengeNameError, fingerprintOf, listWhole, RESCORE_MARKER } from "../../../lib/service/store/inbox.js";
import { derivedKey, inboxOf } from "../../../lib/service/store/keys.js";
import type { Dependencies, Store } from "../../../lib/service/store/ports.js";
import { readResult } from "../../../lib/service/store/result-files.js";
import { StoredChallenge } from "../../../lib/service/store/stored-challenge.js";
import { groupBy } from "../../../lib/text/collections.js";
import { isError } from "../../../lib/text/problems.js";
import { counted, printable, quote } from "../../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../../failure.js";
import type { GameOptions } from "../../files/judge-argument.js";
import { gamesOf } from "../../files/plugins.js";
import { pollsWithin, scoreIfNobodyElseDoes } from "../../store/await-results.js";
import { openStore } from "../../store/open-store.js";
import { complain, say, warn } from "../../terminal/output.js";

interface EraseOptions extends GameOptions {
  store: string;
  entrant: string;
  yes?: boolean;
  wait: number;
}

const MAX_ROUNDS = 10;
const QUIET_MS = 1_500;

const isOld = ({ state }: Version): boolean => state !== "current";

function list({ deletions, edits }: Erasure): void {
  for (const [key, versions] of groupBy(deletions, ({ key }) => key)) {
    const old = versions.filter(({ state }) => state === "old").length;
    const parts = [!versions.every(isOld) && "the file", old > 0 && counted(old, "old version")].filter(Boolean);
    say(printable(`delete  ${key} (${parts.join(" and ") || "the record of its deletion"})`));
  }
  for (const { key } of edits) say(printable(`edit    ${key}`));
}

/** Waits for results that were made without the person's files. Gives whether they came. */
async function awaitRebuild(deps: Dependencies, name: string, seconds: number): Promise<boolean> {
  const { store } = deps;
  const seen = new Set<string | undefined>();
  // Without a level's plug-in, scoring here would replace everybody's reports with errors.
  const canScore = (await (await StoredChallenge.withoutEntries(deps, name)).openLevels()).every(({ valid }) => valid);
  for await (const _ of pollsWithin(seconds / 60)) {
    if (canScore) await scoreIfNobodyElseDoes(deps, inboxOf(name) + RESCORE_MARKER);
    const folder = await listWhole(store, name);
    if (folder.files.length === 0) return false;
    if (!seen.add(fingerprintOf(folder)).has(await settledInbox(store, name))) continue;
    // A rebuild deletes the earlier board after it has written the results, so this waits for it to end.
    const derived = async () => JSON.stringify(await store.list(derivedKey(name, "")));
    for (let round = 0, last = ""; round < MAX_ROUNDS && last !== (await derived()); round++) {
      last = await derived();
      await sleep(QUIET_MS);
    }
    // With a mistake in challenge.json, the earlier standings stay in place.
    const status = await readResult<ChallengeStatus>(store, name, "status.json");
    return !status?.problems.some((problem) => isError(problem) && problem.file === CONFIG_FILE);
  }
  return false;
}

/** Their claim also kept sign-ups off the names of any entrants that look like theirs. */
async function reclaimLookalikes(store: Store, challenge: string, erased: string): Promise<void> {
  for (const token of await listTokens(store, challenge))
    if (token.role === "entrant" && skeletonOf(token.entrant) === skeletonOf(erased)) await claimName(store, token);
}

export async function erase(name: string, options: EraseOptions): Promise<ExitStatus> {
  const fault = challengeNameError(name) ?? (options.entrant.trim() === "" && "--entrant needs a name.");
  if (fault) throw new Failure(fault);
  const deps = { games: await gamesOf(options), store: await openStore(options.store) };
  const { store } = deps;
  const subject = new Subject(options.entrant);
  async function plan(outcome: string): Promise<Erasure> {
    const erasure = await planErasure(deps, name, subject);
    for (const obstacle of erasure.obstacles) complain(printable(`error: ${obstacle}`));
    if (erasure.obstacles.length > 0) throw new Failure(`${outcome} Run this again once that is done.`, EXIT.invalid);
    return erasure;
  }
  const isEmpty = ({ deletions, edits }: Erasure) => deletions.length + edits.length === 0;

  let erasure = await plan("Nothing was erased.");
  const who = `${quote(options.entrant)} in ${quote(name)}`;
  if (isEmpty(erasure) && erasure.mentions.length === 0)
    throw new Failure(`${options.store} holds no file, token or rule of ${who}.`);
  list(erasure);
  say("remake  the result files and the board, and delete their old versions");
  if (options.yes) {
    await eraseCurrent(store, erasure);
    const isRebuilt = await awaitRebuild(deps, name, options.wait);
    const unfinished = "The erasure is not complete.";
    erasure = await plan(unfinished);
    // The results go first. If this is cut off, the person's own old versions are still there to be found again.
    await deleteVersions(store, isRebuilt ? erasure.derived.filter(({ state }) => state === "old") : erasure.derived);
    for (let round = 0; !isEmpty(erasure); round++) {
      if (round === MAX_ROUNDS) throw new Failure(`${unfinished} Their name keeps being written. Run this again.`);
      if (erasure.edits.length > 0 || !erasure.deletions.every(isOld)) await eraseCurrent(store, erasure);
      else await deleteVersions(store, erasure.deletions);
      erasure = await plan(unfinished);
    }
    await reclaimLookalikes(store, name, options.entrant);
    if (!isRebuilt && (await listWhole(store, name)).files.length > 0)
      warn("The service did not remake the results, so they were deleted. Its next rebuild writes them again.");
  }
  for (const { key, id, state } of erasure.mentions)
    warn(
      state === "current"
        ? `${key} also names them, outside their own rules. Edit it, and run this again.`
        : `The old version ${id} of ${key} names them, and is not theirs. Delete it yourself.`,
    );
  if (!options.yes) say("Nothing was changed. Add --yes to do this, which cannot be undone.");
  else say(printable(`Erased ${who}${erasure.mentions.length > 0 ? ", except where the warnings say" : ""}.`));
  return options.yes && erasure.mentions.length > 0 ? EXIT.invalid : EXIT.done;
}
