import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type Api, createApi } from "../../api/app.js";
import type { Game } from "../../engine/game.js";
import { INBOX } from "../../service/store/keys.js";
import { createHttpServer } from "./http-server.js";
import { type WatcherListeners, watchInbox } from "./inbox-watcher.js";
import { LocalPipeline } from "./pipeline.js";
import { FolderStore } from "./store/folder-store.js";
import { lockFolder } from "./store/lock.js";

export interface LocalServiceOptions extends Omit<WatcherListeners, "onChanged"> {
  root: string;
  games: readonly Game[];
  host: string;
  port: number;
  page(isEvaluateOpen: boolean): Response;
  now?(): number;
}

export interface LocalService {
  url: string;
  inbox: string;
  isEvaluateOpen: boolean;
  pipeline: LocalPipeline;
  stop(): Promise<void>;
}

/** How long requests that are under way may take to finish once the service is stopping. */
const GRACE_MS = 5_000;

/** The whole service in one process: the API, the pipeline and a watch on the inbox. */
export async function startLocalService({
  root,
  games,
  host,
  port,
  page,
  now,
  onLink,
  onError,
}: LocalServiceOptions): Promise<LocalService> {
  const store = new FolderStore(root);
  const inbox = join(store.root, INBOX);
  await mkdir(inbox, { recursive: true });
  const unlock = await lockFolder(store.root);
  if (!unlock) throw new Error(`Another movejudge is working on ${store.root}. Stop it, or choose another --store.`);
  const pipeline = new LocalPipeline({ store, games }, onError);
  const notify = (keys: string[]) => void pipeline.notify(keys);
  // Who may evaluate depends on the address, which is known only once it is bound. No request can come sooner.
  const server = createHttpServer((request, host) => api.fetch(request, host), now);
  await once(server.listen(port, host), "listening").catch(async (error) => {
    await unlock();
    throw error;
  });
  const bound = server.address() as AddressInfo;
  const isEvaluateOpen = /^(?:::1$|(?:::ffff:)?127\.)/.test(bound.address);
  const api: Api = createApi({
    store,
    games,
    isEvaluateOpen,
    page: () => page(isEvaluateOpen),
    onStored: (key) => notify([key]),
    onDamaged: (challenge) => pipeline.recount(challenge),
    onError,
  });

  let stopWatching = async () => {};
  const stop = async () => {
    const impatience = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await Promise.all([once(server.close(), "close"), stopWatching()]);
    clearTimeout(impatience);
    await pipeline.stop();
    await unlock();
  };
  try {
    // The watch starts first, so that nothing falls between it and the catching up.
    stopWatching = await watchInbox(store.root, { onChanged: notify, onLink, onError });
    await pipeline.catchUp();
  } catch (error) {
    await stop();
    throw error;
  }
  const url = `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`;
  return { url, inbox, isEvaluateOpen, pipeline, stop };
}
