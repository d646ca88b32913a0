// The entry point of every Lambda but `runner`. It runs the handler in a child process, because a process that runs out
// of memory cannot say so itself. A new child then gets the same event, and is told which piece of work did not fit.
import { type ChildProcess, fork } from "node:child_process";
import { on } from "node:events";
import { readFileSync } from "node:fs";
import type { Context } from "aws-lambda";
import type { Answer, Invocation } from "./child.js";
import { outOfMemory, type Piece } from "./memory.js";

const MEMORY_MB = Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE ?? 10_240);
/** The rest is for this process and for Lambda's runtime. */
const CHILD_MB = MEMORY_MB - 64;
/** The rest is for code, new objects and files' contents. */
const HEAP_MB = Math.floor(CHILD_MB - Math.max(128, CHILD_MB / 10));
const WATCH_EVERY_MS = 25;

/** V8 aborts when its heap is full. Both the watch below and the kernel kill a process that is too large. */
const SIGNALS_OF_NO_MEMORY = ["SIGABRT", "SIGKILL"];

function startChild(): ChildProcess {
  const execArgv = [`--max-old-space-size=${HEAP_MB}`, `--max-semi-space-size=${Math.min(MEMORY_MB >> 6, 64)}`];
  return fork(new URL("child.mjs", import.meta.url), { execArgv });
}

const hasEnded = ({ killed, exitCode, signalCode }: ChildProcess): boolean =>
  killed || exitCode !== null || signalCode !== null;

/** It is 0 once the process has gone, and where there is no /proc. */
function megabytesOf({ pid }: ChildProcess): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** Gives the handler's result, or else the piece that the child was working on when it ran out of memory. */
async function invoke(child: ChildProcess, invocation: Invocation): Promise<{ result: unknown } | { piece?: Piece }> {
  // The heap's limit does not cover files' contents.
  const watch = setInterval(() => megabytesOf(child) > CHILD_MB && child.kill("SIGKILL"), WATCH_EVERY_MS);
  let piece: Piece | undefined;
  try {
    // A message cannot be sent only if the child has ended, which ends the loop below.
    child.send(invocation, () => undefined);
    for await (const [answer] of on(child, "message", { close: ["close"] }) as AsyncIterable<[Answer]>) {
      if ("error" in answer) throw Object.assign(new Error(), answer.error);
      if (!("piece" in answer)) return { result: answer.result };
      piece = answer.piece;
    }
  } finally {
    clearInterval(watch);
  }
  if (SIGNALS_OF_NO_MEMORY.includes(child.signalCode ?? "")) return { piece };
  throw new Error(`The handler's process ended with ${child.signalCode ?? `status ${child.exitCode}`}.`);
}

let child = startChild();
let isWarm = false;

export async function handler(event: unknown, context: Context): Promise<unknown> {
  const deadline = Date.now() + context.getRemainingTimeInMillis();
  const tooLarge: string[] = [];
  for (;;) {
    const wasWarm = isWarm && !hasEnded(child);
    if (hasEnded(child)) child = startChild();
    isWarm = true;
    const outcome = await invoke(child, { event, context, deadline, tooLarge, trace: process.env._X_AMZN_TRACE_ID });
    if ("result" in outcome) return outcome.result;
    const { piece } = outcome;
    // What earlier invocations left in the caches may have been the cause.
    if (wasWarm && piece?.isRepeatable) continue;
    if (!piece || tooLarge.includes(piece.id)) throw new Error(`This work ${outOfMemory(MEMORY_MB)}.`);
    tooLarge.push(piece.id);
  }
}
