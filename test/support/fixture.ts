import { cpSync, readFileSync } from "node:fs";
import { FolderStore } from "../../lib/platform/local/store/folder-store.js";
import { Dispatcher } from "../../lib/service/webhooks/dispatcher.js";
import { filesIn, folderOf } from "./cli.js";
import { serve } from "./service/serve.js";

/** A release's store in test/fixtures. Tests get copies of it, since serving a store writes to it. */
export function fixtureOf(format, challenge) {
  const store = `test/fixtures/${format}/store`;
  const tokens = JSON.parse(readFileSync(`test/fixtures/${format}/tokens.json`, "utf8"));
  const copy = () => {
    const root = folderOf();
    cpSync(store, root, { recursive: true });
    return root;
  };
  const served = async (root = copy()) => {
    const { url } = await serve(root);
    const ask = async (holder, path, init = {}) => {
      const headers = { ...(holder && { authorization: `Bearer ${tokens[holder]}` }), ...init.headers };
      return (await fetch(`${url}/v1/challenges/${challenge}${path}`, { ...init, headers })).json();
    };
    return { root, ask };
  };
  /** What the store's webhook is sent an hour after it was added. */
  const deliveries = async () => {
    const [hook] = Object.values(filesIn(`${store}/private/webhooks/hooks`));
    const now = () => Date.parse(JSON.parse(hook).addedAt) + 3_600_000;
    const sent = [];
    const send = async ({ secret }, { body }) => {
      sent.push({ secret, ...JSON.parse(body) });
      return { status: 200 };
    };
    const tasks = { send: async () => {} };
    await new Dispatcher({ store: new FolderStore(copy()), tasks, now, send }).runRound(() => true);
    return sent;
  };
  return { store, tokens, copy, served, deliveries };
}
