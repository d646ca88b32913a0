import { once } from "node:events";
import { originSchema } from "../../../lib/api/cors.js";
import { startDispatcher } from "../../../lib/platform/local/dispatcher.js";
import { startLocalService } from "../../../lib/platform/local/service.js";
import { FolderStore } from "../../../lib/platform/local/store/folder-store.js";
import { printable, quote } from "../../../lib/text/wording.js";
import { EXIT, type ExitStatus, explain, Failure } from "../../failure.js";
import type { GameOptions } from "../../files/judge-argument.js";
import { inPackage, runtimesFolder, webAssets } from "../../files/package-files.js";
import { gamesOf } from "../../files/plugins.js";
import { complain, say, warn } from "../../terminal/output.js";
import { tryText } from "../../terminal/webhooks.js";

interface ServeOptions extends GameOptions {
  store: string;
  host: string;
  port: number;
  requireTokens?: boolean;
  corsOrigins?: string;
  allowPrivateWebhooks?: boolean;
}

const onError = (error: unknown) => complain(`movejudge: ${explain(error)}`);

function originsIn(list = ""): string[] {
  return list
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((origin) => {
      const { error } = originSchema.safeParse(origin);
      if (error) throw new Failure(`--cors-origins has ${quote(origin)}. ${error.issues[0]?.message}.`);
      // Browsers send an origin in lower case, and without its scheme's default port.
      return URL.canParse(origin) ? new URL(origin).origin : origin;
    });
}

export async function serve(options: ServeOptions): Promise<ExitStatus> {
  const { store, host, port, requireTokens } = options;
  const games = await gamesOf(options);
  if (/^s3:/i.test(store))
    throw new Failure('serve works on a folder. For a bucket, deploy the stack with "npx cdk deploy".');
  // A second signal finds no listener, and so ends the process at once.
  const interrupted = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  const service = await startLocalService({
    root: store,
    games,
    host,
    port,
    requireTokens,
    corsOrigins: originsIn(options.corsOrigins),
    script: inPackage("dist", "service.cjs"),
    assets: webAssets(),
    runtimes: runtimesFolder(),
    onError,
    onLink: (key) => warn(`${key} is a link or a device, and is not read. Put the file itself there.`),
  }).catch((error) => {
    throw error.code === "EADDRINUSE" ? new Failure(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  const stopDispatcher = startDispatcher({
    store: new FolderStore(store),
    tasks: service.pipeline.queues.tasks,
    allowsPrivate: options.allowPrivateWebhooks === true,
    onError,
    onTry(hook, tried) {
      if (tried.result !== "delivered") warn(`webhook ${tryText(hook, tried)}`);
    },
  });
  say(`Listening on ${service.url}`);
  say(`Inbox: ${printable(service.inbox)}`);
  if (!service.isLoopback)
    say("This address is not loopback, so evaluate needs a token too. Tokens travel in the clear without a TLS proxy.");
  await interrupted;
  await stopDispatcher();
  await service.stop();
  say("Stopped.");
  return EXIT.done;
}
