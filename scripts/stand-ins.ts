import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { findTool } from "./stand-in-tools.js";

export const REGION = "us-east-1";
export const ACCOUNT = "123456789012";
const CREDENTIALS = { accessKeyId: "localtestkey", secretAccessKey: "localtestsecret" };

/** What child processes start from. Built from nothing, so that no real account or proxy can get in. */
export const OFFLINE_ENVIRONMENT = {
  PATH: process.env.PATH,
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
  AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
  AWS_REGION: REGION,
  CDK_DISABLE_CLI_TELEMETRY: "true",
  CDK_DISABLE_VERSION_CHECK: "true",
};

export interface StandIn {
  endpoint: string;
  /** For an SDK client's constructor. */
  clientSettings: object;
  stop(): Promise<void>;
}

export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listenOnLoopback(server);
  await once(server.close(), "close");
  return port;
}

interface Launch {
  argumentsFor(port: number, home: string): string[];
  environment: Record<string, string>;
  readyPath: string;
}

async function start(
  tool: Parameters<typeof findTool>[0],
  { argumentsFor, environment, readyPath }: Launch,
): Promise<StandIn> {
  const program = await findTool(tool);
  const port = await freePort();
  const home = await mkdtemp(join(tmpdir(), "movejudge-"));
  const env = { ...OFFLINE_ENVIRONMENT, ...environment, HOME: home };
  const child = spawn(program, argumentsFor(port, home), { env, stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr = `${stderr}${text}`.slice(-2_000);
  });

  const endpoint = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${endpoint}${readyPath}`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${tool} did not start:\n${stderr}`);
    await pause(100);
  }
  return {
    endpoint,
    clientSettings: { endpoint, region: REGION, credentials: CREDENTIALS, forcePathStyle: true, maxAttempts: 5 },
    async stop() {
      child.kill("SIGKILL");
      await closed;
      await rm(home, { recursive: true, force: true });
    },
  };
}

export const startMinio = () =>
  start("minio", {
    argumentsFor: (port, home) => ["server", "--address", `127.0.0.1:${port}`, join(home, "data")],
    environment: {
      MINIO_UPDATE: "off",
      MINIO_BROWSER: "off",
      MINIO_CALLHOME_ENABLE: "off",
      MINIO_ROOT_USER: CREDENTIALS.accessKeyId,
      MINIO_ROOT_PASSWORD: CREDENTIALS.secretAccessKey,
    },
    readyPath: "/minio/health/cluster",
  });

export const startMoto = () =>
  start("moto_server", {
    argumentsFor: (port) => ["-H", "127.0.0.1", "-p", String(port)],
    environment: { MOTO_EC2_LOAD_DEFAULT_AMIS: "false" },
    readyPath: "/",
  });
