import { isIP } from "node:net";
import { readDerived } from "../../../lib/service/store/derived.js";
import { challengeNameError, challengeNames } from "../../../lib/service/store/inbox.js";
import type { Store } from "../../../lib/service/store/ports.js";
import { readDeliveryState } from "../../../lib/service/webhooks/delivery-state.js";
import { isDiscordHost } from "../../../lib/service/webhooks/discord.js";
import { folderIn, type Hook, listHooks, OUTBOX } from "../../../lib/service/webhooks/hooks.js";
import { addHook, removeHook } from "../../../lib/service/webhooks/manage.js";
import type { OutboxBatch } from "../../../lib/service/webhooks/outbox.js";
import { hostOf, isPublic } from "../../../lib/service/webhooks/send.js";
import { compareText } from "../../../lib/text/collections.js";
import { didYouMean, grouped, printable, quote } from "../../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../../failure.js";
import type { GameOptions } from "../../files/judge-argument.js";
import { gamesOf } from "../../files/plugins.js";
import { openStore } from "../../store/open-store.js";
import { isWebUrl } from "../../store/url-argument.js";
import { complain, say, warn } from "../../terminal/output.js";
import { tryText } from "../../terminal/webhooks.js";

interface WebhookOptions extends GameOptions {
  store: string;
  challenge?: string;
  format?: Hook["style"];
}

/** The format that a URL implies. A chat service accepts only its own, so its URL needs no --format. */
function styleAt({ hostname, pathname }: URL): Hook["style"] {
  if (hostname === "hooks.slack.com") return "slack";
  if (!isDiscordHost(hostname)) return "standard";
  return pathname.endsWith("/slack") ? "slack" : "discord";
}

/** Warns if the webhook would get nothing yet. That is no error, as it may be added before its challenge or service. */
async function warnIfUndeliverable(
  store: Store,
  url: URL,
  { store: location, challenge }: WebhookOptions,
): Promise<void> {
  const known = await challengeNames(store);
  if (known.length === 0) warn(`The store ${location} holds no challenge yet.`);
  else if (challenge !== undefined && !known.includes(challenge))
    warn(`The store ${location} has no challenge ${quote(challenge)} yet.${didYouMean(challenge, known)}`);
  const host = hostOf(url);
  if (isIP(host) ? !isPublic(host) : /(?:^|\.)localhost$/.test(host))
    warn(`${host} is not public. It needs "serve --allow-private-webhooks", or the stack option allowPrivateWebhooks.`);
  else if (url.protocol === "http:") warn("Without https, anyone on the way can read the events.");
}

export async function add(address: string, options: WebhookOptions): Promise<ExitStatus> {
  if (!isWebUrl(address))
    throw new Failure(`A webhook needs a URL that starts with https:// or http://, unlike ${quote(address)}.`);
  const { challenge } = options;
  const error = challenge !== undefined && challengeNameError(challenge);
  if (error) throw new Failure(`${quote(challenge)} cannot be a challenge's name. ${error}`);
  const url = new URL(address);
  const deps = { games: await gamesOf(options), store: await openStore(options.store) };
  await warnIfUndeliverable(deps.store, url, options);
  const style = options.format ?? styleAt(url);
  const { id, secret } = await addHook(deps, url, { style, challenge }, Date.now());
  complain(`Added ${id}, in the ${style} format. Its secret is not shown again:`);
  say(secret);
  return EXIT.done;
}

async function stateOf(store: Store, { id }: Hook): Promise<string> {
  const { isStopped, failures, retries, taken, log } = await readDeliveryState(store, id);
  if (isStopped) return `stopped by a ${log.at(-1)?.status}`;
  let waiting = retries.length;
  for (const { key } of await store.list(folderIn(OUTBOX, id)))
    waiting += ((await readDerived<OutboxBatch>(store, key))?.messages.slice(taken[key]) ?? []).length;
  return `${failures > 0 ? "failing" : "active"}${waiting > 0 ? `, ${grouped(waiting)} waiting` : ""}`;
}

const describe = ({ id, addedAt, style, origin, challenge }: Hook): string =>
  printable([id, addedAt, style, origin, challenge ?? "(all)"].join("  "));

async function hooksIn(options: WebhookOptions, id?: string): Promise<{ store: Store; hooks: Hook[] }> {
  const store = await openStore(options.store);
  const hooks = (await listHooks(store)).filter((hook) => (id ?? hook.id) === hook.id);
  if (id !== undefined && hooks.length === 0)
    throw new Failure(`There is no webhook ${quote(id)}. "movejudge webhook list" shows them.`);
  return { store, hooks: hooks.sort((a, b) => compareText(a.addedAt, b.addedAt)) };
}

export async function list(options: WebhookOptions): Promise<ExitStatus> {
  const { store, hooks } = await hooksIn(options);
  for (const hook of hooks) say(`${describe(hook)}  ${await stateOf(store, hook)}`);
  if (hooks.length === 0) complain("There are no webhooks.");
  return EXIT.done;
}

export async function remove(id: string, options: WebhookOptions): Promise<ExitStatus> {
  const { store, hooks } = await hooksIn(options, id);
  await removeHook(store, id);
  say(`Removed ${hooks.map(describe)}`);
  return EXIT.done;
}

export async function log(id: string | undefined, options: WebhookOptions): Promise<ExitStatus> {
  const { store, hooks } = await hooksIn(options, id);
  const logs = hooks.map(async (hook) =>
    (await readDeliveryState(store, hook.id)).log.map((tried) => ({ hook, tried })),
  );
  const tries = (await Promise.all(logs)).flat().sort((a, b) => a.tried.at - b.tried.at);
  for (const { hook, tried } of tries) say(`${new Date(tried.at).toISOString()}  ${tryText(hook, tried)}`);
  if (tries.length === 0) complain(hooks.length === 0 ? "There are no webhooks." : "Nothing has been sent yet.");
  return EXIT.done;
}
