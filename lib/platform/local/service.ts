import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { routeFinder } from "../../api/app.js";
import type { Game } from "../../engine/game.js";
import { bundlesOf } from "../../engine/plugins/node.js";
import { INBOX } from "../../service/store/keys.js";
import { createHttpServer, type HttpOptions } from "./http-server.js";
import type { LocalPipeline } from "./pipeline.js";
import { lockFolder } from "./store/lock.js";
import { ServiceThreads, type ServiceThreadsOptions } from "./threads/service-threads.js";

export interface LocalServiceOptions extends HttpOptions, Omit<ServiceThreadsOptions, "plugins" | "isEvaluateOpen"> {
  /** The games that `script` has built in, and any plug-ins. */
  games: readonly Game[];
  host: string;
  port: number;
  /** Whether `evaluate` needs a token on loopback too. */
  requireTokens?: boolean;
}

export interface LocalService {
  url: string;
  inbox: string;
  isLoopback: boolean;
  pipeline: LocalPipeline;
  stop(): Promise<void>;
}

/** How long requests that are under way may take to finish once the service is stopping. */
const GRACE_MS = 5_000;
/** A client whose connection overflows the backlog retries a second later, which at a deadline is too late. */
const BACKLOG = 4096;

/** The whole service in one process. This thread only receives requests and keeps the queues. */
export async function startLocalService(options: LocalServiceOptions): Promise<LocalService> {
  const { games, host, port, requireTokens } = options;
  const root = resolve(options.root);
  const inbox = join(root, INBOX);
  await mkdir(inbox, { recursive: true });
  const unlock = await lockFolder(root);
  if (!unlock) throw new Error(`Another movejudge is working on ${root}. Stop it, or choose another --store.`);
  const routeOf = routeFinder(games);
  // Who may evaluate depends on the address, which is known only once it is bound. No request can come sooner.
  const server = createHttpServer((request) => threads.answer(request, routeOf(request)), options);
  await once(server.listen({ port, host, backlog: BACKLOG }), "listening").catch((error) => {
    unlock();
    throw error;
  });
  const bound = server.address() as AddressInfo;
  const isLoopback = /^(?:::1$|(?:::ffff:)?127\.)/.test(bound.address);
  const plugins = bundlesOf(games);
  const threads: ServiceThreads = new ServiceThreads({
    ...options,
    root,
    plugins,
    isEvaluateOpen: isLoopback && !requireTokens,
  });

  const stop = async () => {
    const graceTimer = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await once(server.close(), "close");
    clearTimeout(graceTimer);
    await threads.stop();
    unlock();
  };
  await threads.start().catch(async (error) => {
    await stop();
    throw error;
  });
  const url = `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`;
  return { url, inbox, isLoopback, pipeline: threads.pipeline, stop };
}
