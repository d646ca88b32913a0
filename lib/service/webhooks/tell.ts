// Where the pipeline fills the outbox. Like the rest of it, this compares states, so a repeat or a crash does no harm.
import type { Config } from "../../challenge/config/config.js";
import { isSubmission } from "../../challenge/folder/layout.js";
import { pacingOf } from "../board/index-format.js";
import { readDerived, writeDerived } from "../store/derived.js";
import type { StoredFolder } from "../store/inbox.js";
import type { Platform, Store } from "../store/ports.js";
import { publish } from "../store/result-files.js";
import { type Hook, listHooks } from "./hooks.js";
import { ALARMS, challengeIn, TOLD } from "./keys.js";
import { type Count, News } from "./news.js";
import { callCourier, putInOutbox, type WithCourier } from "./outbox.js";
import { type Alarm, signOfAnnouncement, signOfFile, type Told } from "./told.js";

/** Takes all that a challenge holds now for the past. */
export function toldOfAll({ files }: StoredFolder, config: Config | undefined, now: number): Told {
  const posted = config?.announcements.filter(({ at }) => at <= now) ?? [];
  const submitted = files.filter(({ path }) => isSubmission(path));
  return { known: [...submitted.map((file) => signOfFile(file)), ...posted.map(signOfAnnouncement)] };
}

export const setAlarm = (store: Store, hook: string, { challenge, at }: Alarm): Promise<void> =>
  publish(store, challengeIn(ALARMS, hook, challenge), at < Infinity ? JSON.stringify({ challenge, at }) : undefined);

/** Whether it put anything in the outbox. */
async function tellOne(store: Store, hook: Hook, { folder, config, results }: Look, now: number): Promise<boolean> {
  const challenge = folder.name;
  const key = challengeIn(TOLD, hook.id, challenge);
  const stored = await readDerived<Told>(store, key);
  // Without a file, the challenge is newer than the webhook. A damaged one must not bring the past back.
  const isDamaged = !stored && Boolean(await store.head(key));
  const before = stored ?? (isDamaged ? toldOfAll(folder, config, now) : { known: [], leader: null });
  if (before.unsent) await putInOutbox(store, hook.id, before.unsent);
  const news = config && new News(hook, { folder, config, results }, before, now);
  const told: Told = news?.told ?? { known: before.known, leader: before.leader };
  const unsent = news?.messages.length ? { at: now, messages: news.messages } : undefined;
  if (unsent) {
    await writeDerived(store, key, { ...told, unsent } satisfies Told);
    await putInOutbox(store, hook.id, unsent);
  }
  const hasSent = Boolean(unsent ?? before.unsent);
  if (hasSent || isDamaged || told.known.length !== before.known.length || told.leader !== before.leader)
    await writeDerived(store, key, told);
  await setAlarm(store, hook.id, { challenge, at: news?.dueAt ?? Infinity });
  return hasSent;
}

/** There is no `config` while `challenge.json` has a mistake, and then nobody is told anything. */
type Look = Omit<Count, "config"> & { config?: Config };

/** The end of a count. Without a webhook it costs one listing. */
export async function tellWebhooks(look: Look, platform: Platform & WithCourier): Promise<void> {
  const { name } = look.folder;
  let hasSent = false;
  for (const hook of await listHooks(platform.store))
    if ((hook.challenge ?? name) === name)
      hasSent = (await tellOne(platform.store, hook, look, pacingOf(platform).now())) || hasSent;
  if (hasSent) await callCourier(platform);
}
