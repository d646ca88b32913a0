// A thread that answers requests and runs the pipeline's steps, with the same code as the Lambdas.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type MessagePort, workerData } from "node:worker_threads";
import { getRequestListener } from "@hono/node-server";
import { type Api, createApi } from "../../../api/app.js";
import { pageOf } from "../../../api/page.js";
import { problemOf } from "../../../api/problems.js";
import { notHttp } from "../../../api/request.js";
import type { Game } from "../../../engine/game.js";
import { withBundles } from "../../../engine/plugins/node.js";
import { LocalRunner } from "../../../sandbox/local-runner.js";
import type { Dependencies, Platform } from "../../../service/store/ports.js";
import { type Channel, openChannel, packError } from "../../threads/channel.js";
import type { Received } from "../http-server.js";
import { type Step, takeStep } from "../steps.js";
import { type InboxListener, runStoreThread, type SharedStore } from "./store-thread.js";

export interface WorkerSetup {
  /** The plug-ins' bundles. */
  plugins: string[];
  /** The folder of the built front end. */
  assets: string;
  /** The folder of the runtimes of programs. */
  runtimes: string;
  isEvaluateOpen: boolean;
}

export type ThreadData = { root: string } | (WorkerSetup & { storePort: MessagePort });

/** What the other threads may call on the main thread. */
export interface MainThread extends InboxListener {
  sendJobs: Platform["jobs"]["send"];
  sendTasks: Platform["tasks"]["send"];
}

interface Answer {
  status: number;
  headers: Record<string, string>;
  body?: string;
}

/** What the main thread may call on a worker. */
export interface ServiceWorker {
  answer(request: Received): Promise<Answer>;
  step(step: Step): Promise<void>;
}

function dependenciesAt(storePort: MessagePort, games: readonly Game[]): Dependencies {
  const shared = openChannel<SharedStore>({}, storePort);
  // If the store thread dies, this worker exits too, and its replacement connects to the new store thread.
  storePort.on("close", () => process.exit(1));
  const { head, get, put, create, delete: remove, list, listChildren } = shared;
  return {
    games,
    store: { head, get, put, create, delete: remove, list, listChildren },
    handover: {
      keep: (inputHash, report) => shared.keepReport(inputHash, JSON.stringify(report)),
      find: (inputHash) => shared.findReport(inputHash).then((report) => report && JSON.parse(report)),
    },
  };
}

/** Calls Hono's Node adapter with stand-ins for the request and the response, which avoids two slow web streams. */
function answererOf(api: Api): ServiceWorker["answer"] {
  const respond = getRequestListener((request, { incoming }) => api.fetch(request, incoming as object as Received), {
    autoCleanupIncoming: false,
    errorHandler: () => problemOf(notHttp()),
  });
  return async (request) => {
    const answer: Answer = { status: 500, headers: {} };
    const outgoing = {
      on: () => undefined,
      writeHead: (status: number, headers: Answer["headers"]) => Object.assign(answer, { status, headers }),
      end: (body?: string) => Object.assign(answer, { body }),
    };
    const incoming = Object.assign(request, { rawBody: Buffer.from(request.body.buffer) });
    await respond(incoming as object as IncomingMessage, outgoing as object as ServerResponse);
    return answer;
  };
}

function runWorker(storePort: MessagePort, setup: WorkerSetup, builtIn: readonly Game[]): void {
  const { plugins, assets, runtimes, isEvaluateOpen } = setup;
  const deps = dependenciesAt(storePort, withBundles(builtIn, plugins));
  const platform: Platform = {
    ...deps,
    jobs: { send: (...args) => main.sendJobs(...args) },
    tasks: { send: (...args) => main.sendTasks(...args) },
    runner: new LocalRunner({ runtimes, games: deps.games, processes: 1 }),
  };
  const api = createApi({
    ...deps,
    isEvaluateOpen,
    page: (name, isOpen) => pageOf(name, assets, isOpen, deps.games),
    onStored: (key) => void main.notify([key]),
    onDamaged: (challenge) => platform.tasks.send([{ kind: "rebuild", challenge }]),
    onError: (error) => void main.onError(packError(error)),
  });
  const main: Channel<MainThread> = openChannel({
    answer: answererOf(api),
    step: (step) => takeStep(step, platform),
  } satisfies ServiceWorker);
}

/** The script that `startLocalService` is given calls this, and nothing else. */
export function runServiceThread(builtIn: readonly Game[]): void {
  const data = workerData as ThreadData;
  if ("root" in data) runStoreThread(data.root);
  else runWorker(data.storePort, data, builtIn);
}
