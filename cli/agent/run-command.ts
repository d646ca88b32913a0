import { type SpawnOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, fchmodSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import type { Writable } from "node:stream";
import type { Ending } from "../../lib/programs/program.js";
import { MIB } from "../../lib/text/limits.js";
import { timeLimit } from "./time-limit.js";

/** A native program. The system's shell runs its commands. */
export interface NativeProgram {
  command: string;
  /** Its time for each level or draw. */
  seconds: number;
  /** The command that is run once beforehand. */
  build?: string;
}

/** One command to run. */
export interface Step {
  command: string;
  seconds: number;
  input?: Uint8Array;
  /** These are added to its environment. */
  variables?: Record<string, string>;
  /** Whether later steps get the files that it writes. */
  isBuild?: boolean;
  /** Keeps its input open, and takes its output as it comes. The command is ended once this returns false. */
  listen?(output: Buffer, input: Writable): boolean;
}

/** Where and as whom a command runs. */
export interface Launch extends Pick<SpawnOptions, "cwd" | "env" | "uid" | "gid"> {
  /** The command that starts the shell, such as a sandbox. */
  wrapper?: string[];
}

export interface CommandResult {
  ending: Ending;
  /** Its standard output, or only the start of it if that is over the limit. */
  output: Buffer;
  /** The end of what it wrote to standard error. */
  stderr: Buffer;
  /** Why the output does not count. It never quotes the program, which could leak a secret level that way. */
  failure?: string;
}

export type Runner = (step: Step) => Promise<CommandResult>;

/** Sets one entrant's files up for as long as `work` runs commands among them. */
export type Workspace = (work: (run: Runner) => Promise<void>) => Promise<void>;

/** A failure that may be this machine's and not the program's. The grade is withheld. */
export class NoVerdict extends Error {}

const MAX_OUTPUT_BYTES = 16 * MIB;
const KEPT_BYTES = MIB / 16;
/** How long to wait for the last output, since a process that could not be killed may hold the pipe open. */
const LAST_OUTPUT_MS = 2000;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Puts the input in a deleted file. Unlike Node's socket, a file can be opened as /dev/stdin or left unread. */
function openInput(bytes: Uint8Array): number {
  const folder = mkdtempSync(join(tmpdir(), "movejudge-"));
  try {
    writeFileSync(join(folder, "input"), bytes);
    const descriptor = openSync(join(folder, "input"), "r");
    if (process.platform !== "win32") fchmodSync(descriptor, 0o444);
    return descriptor;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Runs `cleanUp` if this process is stopped, since Ctrl-C does not reach the program's own process group. It returns a
 * function that stops watching.
 */
function beforeBeingStopped(cleanUp: () => void): () => void {
  const stop = (signal: NodeJS.Signals) => {
    cleanUp();
    unwatch();
    process.kill(process.pid, signal);
  };
  const unwatch = () => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    process.off("exit", cleanUp);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  process.on("exit", cleanUp);
  return unwatch;
}

function killGroup(leader: number): void {
  if (process.platform === "win32") return void spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"]);
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}

/** A shell or a sandbox reports a signal as 128 plus its number. */
function causeOf(status: number, signal: string | null): string {
  const name = signal ?? Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  return name ? `the signal ${name}` : `exit status ${status}`;
}

/** Runs one command. However it ends, its process group is killed. */
export async function runCommand(
  { wrapper, env = process.env, ...options }: Launch,
  { command, seconds, input = new Uint8Array(), variables, isBuild, listen }: Step,
): Promise<CommandResult> {
  const stdin = listen ? "pipe" : openInput(input);
  const killAll = () => void (child.pid && killGroup(child.pid));
  const unwatch = beforeBeingStopped(killAll);
  const [file = command, ...args] = wrapper ? [...wrapper, "/bin/sh", "-c", command] : [];
  const child = spawn(file, args, {
    ...options,
    env: { ...env, ...variables },
    shell: !wrapper,
    detached: process.platform !== "win32",
    stdio: [stdin, "pipe", "pipe"],
  });
  if (stdin !== "pipe") closeSync(stdin);
  // A program may end without reading all of its input.
  child.stdin?.on("error", () => {}).write(input);

  const subject = isBuild ? "The build" : "The program";
  const chunks: Buffer[] = [];
  let size = 0;
  let stderr = Buffer.alloc(0);
  let end: Pick<CommandResult, "ending" | "failure"> | Error | undefined;
  const stop = (how: typeof end) => {
    end ??= how;
    killAll();
  };
  child.stdout?.on("data", (chunk: Buffer) => {
    if (end) return;
    size += chunk.length;
    if (size > MAX_OUTPUT_BYTES) {
      const failure = `${subject} wrote more than the limit of ${MAX_OUTPUT_BYTES / MIB} MiB of output.`;
      return stop({ ending: "too-much-output", failure });
    }
    chunks.push(chunk);
    try {
      if (child.stdin && !listen?.(chunk, child.stdin)) stop({ ending: "exited" });
    } catch (error) {
      stop(error as Error);
    }
  });
  child.stderr?.on("data", (chunk: Buffer) => {
    stderr = Buffer.concat([stderr, chunk]).subarray(-KEPT_BYTES);
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  const clock = new AbortController();
  const timedOut = `${subject} timed out after ${seconds} second${seconds === 1 ? "" : "s"}`;
  timeLimit(child.pid ?? 0, seconds, clock.signal).then(
    (time) =>
      stop(
        time === "used"
          ? { ending: "timed-out", failure: `${timedOut}.` }
          : new NoVerdict(`${timedOut}, but this machine was too busy to give it that time.`),
      ),
    // The clock rejects when it is stopped.
    () => {},
  );
  let timer: NodeJS.Timeout | undefined;
  try {
    const [status, signal] = await once(child, "exit");
    clock.abort();
    killAll();
    timer = setTimeout(() => [child.stdout?.destroy(), child.stderr?.destroy()], LAST_OUTPUT_MS);
    await closed;
    const failure = `${subject} ${isBuild ? "failed" : "crashed"} with ${causeOf(status, signal)}.`;
    end ??= status === 0 ? { ending: "exited" } : { ending: "crashed", failure };
  } finally {
    clock.abort();
    clearTimeout(timer);
    unwatch();
  }
  if (end instanceof Error) throw end;
  return { ...end, output: Buffer.concat(chunks, size > MAX_OUTPUT_BYTES ? KEPT_BYTES : size), stderr };
}

/** Runs every command on the same files. */
export const inPlace =
  (launch: Launch): Workspace =>
  (work) =>
    work((step) => runCommand(launch, step));
