import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { hasCode } from "../lib/platform/local/store/paths.js";

export const PROJECT = resolve(import.meta.dirname, "..");

const OWN_TOOLS = join(PROJECT, ".tools");
const LOCK = join(PROJECT, "node_modules/.cache/stand-ins.lock");
const INSTALL = ["create", "-y", "-p", OWN_TOOLS, "-c", "conda-forge", "minio-server", "moto"];

function isLockAbandoned(): boolean {
  try {
    const holder = Number(readFileSync(LOCK, "utf8"));
    if (holder) process.kill(holder, 0);
    return false;
  } catch (error) {
    return hasCode(error, "ESRCH");
  }
}

/** Test files run side by side, and only one may install. */
async function takeLock(): Promise<void> {
  mkdirSync(dirname(LOCK), { recursive: true });
  for (;;) {
    try {
      return writeFileSync(LOCK, String(process.pid), { flag: "wx" });
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
    }
    if (isLockAbandoned()) rmSync(LOCK, { force: true });
    await pause(200);
  }
}

async function install(): Promise<void> {
  try {
    await promisify(execFile)("micromamba", INSTALL, { maxBuffer: 64 * 1024 * 1024 });
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    throw new Error(
      "The end-to-end tests need MinIO and moto. Put micromamba on the PATH and they are installed into .tools, " +
        "or set MOVEJUDGE_TOOLS to a folder that has bin/minio and bin/moto_server.",
    );
  }
}

/** The path of a stand-in, installed first if need be. */
export async function findTool(name: "minio" | "moto_server"): Promise<string> {
  const given = process.env.MOVEJUDGE_TOOLS;
  const path = resolve(given || OWN_TOOLS, "bin", name);
  if (given) {
    if (!existsSync(path)) throw new Error(`MOVEJUDGE_TOOLS is set, but there is no ${path}.`);
    return path;
  }
  await takeLock();
  try {
    if (!existsSync(path)) await install();
    return path;
  } finally {
    rmSync(LOCK, { force: true });
  }
}
