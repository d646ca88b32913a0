import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, vi } from "vitest";
import { CLI } from "../cli.js";

export const PATIENTLY = { timeout: 60_000, interval: 25 };

/**
 * Starts the built `serve` on a free port. `prefix` is a shell command to run first, such as a `ulimit`, and
 * `within` a command that runs that shell.
 */
export async function serve(store, { prefix = "true", args = [], within = [] } = {}) {
  const command = [process.execPath, CLI, "serve", "--store", store, "--port", "0", ...args];
  const [program, ...rest] = [...within, "sh", "-c", `${prefix}; exec "$@"`, "sh", ...command];
  const child = spawn(program, rest);
  const closed = once(child, "close");
  const output = { text: "" };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output.text += chunk;
    });
  }
  const stop = async (signal) => {
    child.kill(signal);
    return (await closed)[0];
  };
  onTestFinished(() => stop("SIGKILL"));
  await vi.waitUntil(() => output.text.includes("Inbox:") || child.exitCode !== null, PATIENTLY);
  return { url: /http:\S+/.exec(output.text)?.[0], pid: child.pid, output, stop };
}
