// Fills the outbox after a rebuild. It compares the challenge with what each webhook has been notified of, so a repeat
// or a crash does no harm.
import type { Config } from "../../challenge/config/config.js";
import { isSubmission } from "../../challenge/folder/layout.js";
import { readDerived, writeDerived } from "../store/derived.js";
import type { StoredFolder } from "../store/inbox.js";
import { nowOn, type Platform, type Store } from "../store/ports.js";
import { publish } from "../store/result-files.js";
import {
  type ChallengeState,
  EventFinder,
  fingerprintOfAnnouncement,
  fingerprintOfFile,
  type Notified,
} from "./event-finder.js";
import { challengeIn, type Hook, listHooks, NOTIFIED, REMINDERS, type Reminder } from "./hooks.js";
import { putInOutbox, type WithDispatcher, wakeDispatcher } from "./outbox.js";

/** Treats everything that a challenge holds now as already notified, so that only later changes make events. */
export function baselineOf({ files }: StoredFolder, config: Config | undefined, now: number): Notified {
  const posted = config?.announcements.filter(({ at }) => at <= now) ?? [];
  const submitted = files.filter(({ path }) => isSubmission(path));
  return { known: [...submitted.map((file) => fingerprintOfFile(file)), ...posted.map(fingerprintOfAnnouncement)] };
}

export const setReminder = (store: Store, hook: string, { challenge, at }: Reminder): Promise<void> =>
  publish(
    store,
    challengeIn(REMINDERS, hook, challenge),
    at < Infinity ? JSON.stringify({ challenge, at }) : undefined,
  );

/** Returns whether it put anything in the outbox. */
async function notifyOne(
  store: Store,
  hook: Hook,
  { folder, config, results }: RebuildResult,
  now: number,
): Promise<boolean> {
  const challenge = folder.name;
  const key = challengeIn(NOTIFIED, hook.id, challenge);
  const stored = await readDerived<Notified>(store, key);
  // If the record is missing, the challenge is newer than the webhook and all its events are new. If the record is
  // damaged, a new baseline keeps old events from being sent again.
  const isDamaged = !stored && Boolean(await store.head(key));
  const before = stored ?? (isDamaged ? baselineOf(folder, config, now) : { known: [], leader: null });
  if (before.unsent) await putInOutbox(store, hook.id, before.unsent);
  const finder = config && new EventFinder(hook, { folder, config, results }, before, now);
  const notified: Notified = finder?.notified ?? { known: before.known, leader: before.leader };
  const unsent = finder?.messages.length ? { at: now, messages: finder.messages } : undefined;
  if (unsent) {
    await writeDerived(store, key, { ...notified, unsent } satisfies Notified);
    await putInOutbox(store, hook.id, unsent);
  }
  const hasQueued = Boolean(unsent ?? before.unsent);
  if (hasQueued || isDamaged || notified.known.length !== before.known.length || notified.leader !== before.leader)
    await writeDerived(store, key, notified);
  await setReminder(store, hook.id, { challenge, at: finder?.dueAt ?? Infinity });
  return hasQueued;
}

/** There is no `config` while `challenge.json` has a mistake, and then no events are made. */
type RebuildResult = Omit<ChallengeState, "config"> & { config?: Config };

/** The last step of a rebuild. Where there is no webhook, it costs one listing. */
export async function notifyWebhooks(result: RebuildResult, platform: Platform & WithDispatcher): Promise<void> {
  const { name } = result.folder;
  let hasQueued = false;
  for (const hook of await listHooks(platform.store))
    if ((hook.challenge ?? name) === name)
      hasQueued = (await notifyOne(platform.store, hook, result, nowOn(platform))) || hasQueued;
  if (hasQueued) await wakeDispatcher(platform);
}
