import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { serialize } from "node:v8";
import { ENDINGS, type Execution } from "../programs/program.js";
import { KEPT_ERROR_BYTES, MAX_OUTPUT_BYTES, MIB } from "../text/limits.js";
import type { Command } from "./confine.js";
import { framed, HEADER_BYTES, type Job } from "./protocol.js";
import type { Answer } from "./streams.js";

/** JSON may take six bytes for one of a line. */
const MAX_MESSAGE_BYTES = 7 * MAX_OUTPUT_BYTES;
/** A child that has grown past this is replaced, since a program's memory is freed only when V8 sees fit. */
const MAX_RESIDENT_BYTES = 400 * MIB;
const KEPT_STDERR_LENGTH = 2000;
/** The extra time for each line of an episode, since taking turns is slow on a busy machine. */
const MS_PER_LINE = 2;

/** A failure of the child and not of the program in it, which another child may not meet. */
export class ChildFailure extends Error {
  override name = "ChildFailure";
}

type Fields = Record<string, unknown>;

function fieldsOf(message: Buffer): Fields {
  try {
    return { ...JSON.parse(message.toString()) };
  } catch {
    return {};
  }
}

function executionOf({ ending, fuel, output, errors }: Fields, { limits }: Job): Execution | undefined {
  const known = ENDINGS.find((each) => each === ending);
  if (!known || typeof fuel !== "number" || typeof output !== "string" || typeof errors !== "string") return undefined;
  const bytes = new Uint8Array(Buffer.from(output, "base64"));
  const fits = bytes.length <= MAX_OUTPUT_BYTES && errors.length <= KEPT_ERROR_BYTES;
  if (!fits || !Number.isSafeInteger(fuel) || fuel < 0) return undefined;
  return { ending: known, fuel: Math.min(fuel, limits.fuel), output: bytes, errors };
}

/** The runner's end of one child process. An idle child does not keep this process alive. */
export class Connection {
  readonly #child: ChildProcessWithoutNullStreams;
  #received: Buffer = Buffer.alloc(0);
  #stderr = "";
  #job?: { receive(fields: Fields): void; reject(error: unknown): void };
  isOpen = true;

  constructor({ file, args, options }: Command) {
    const child = spawn(file, args, options);
    this.#child = child;
    child.on("error", (error) => this.#fail(`could not be started: ${error.message}`));
    child.on("close", (status, signal) => this.#fail(`ended with ${signal ?? `status ${status}`}. ${this.#stderr}`));
    // A broken pipe means that the child has ended, which "close" reports with the cause.
    child.stdin.on("error", () => {});
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      this.#stderr = `${this.#stderr}${chunk}`.slice(-KEPT_STDERR_LENGTH);
    });
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket).unref();
  }

  /** Runs one job, and gives up after `timeoutMs`. The time that `answer` takes is not counted. */
  run(job: Job, timeoutMs: number, answer?: Answer): Promise<Execution> {
    let deadline = performance.now() + timeoutMs;
    const checkClock = () => {
      if (performance.now() > deadline) this.#fail(`gave no result within ${Math.round(timeoutMs / 1000)} s.`);
    };
    // This timer also keeps the process alive while the child works.
    const clock = setInterval(checkClock, Math.min(timeoutMs, 1000));
    this.#stderr = "";
    return new Promise<Execution>((resolve, reject) => {
      const receive = (fields: Fields) => {
        if (answer && typeof fields.line === "string") {
          const start = performance.now();
          this.#send(answer(fields.line));
          deadline += performance.now() - start + MS_PER_LINE;
          return;
        }
        const execution = executionOf(fields, job);
        if (!execution) return this.#fail("gave a result that makes no sense.");
        this.#job = undefined;
        if (Number(fields.residentBytes) > MAX_RESIDENT_BYTES) this.close();
        resolve(execution);
      };
      this.#job = { receive, reject };
      this.#send(job);
    }).finally(() => clearInterval(clock));
  }

  /** Ends the child. A job that it was running rejects with `reason`. */
  close(reason: unknown = new Error("The runner of programs was closed.")): void {
    this.isOpen = false;
    this.#child.kill("SIGKILL");
    this.#job?.reject(reason);
    this.#job = undefined;
  }

  #fail(what: string): void {
    this.close(new ChildFailure(`The process that runs programs ${what}`.trim()));
  }

  #send(message: Job | Uint8Array | undefined): void {
    this.#child.stdin.write(framed(serialize(message)));
  }

  #receive(chunk: Buffer): void {
    if (!this.isOpen) return;
    const received = Buffer.concat([this.#received, chunk]);
    this.#received = received;
    if (received.length < HEADER_BYTES) return;
    const end = HEADER_BYTES + received.readUInt32BE();
    if (!this.#job || end > MAX_MESSAGE_BYTES || received.length > end) this.#fail("broke the protocol.");
    else if (received.length === end) {
      this.#received = Buffer.alloc(0);
      try {
        this.#job.receive(fieldsOf(received.subarray(HEADER_BYTES)));
      } catch (error) {
        this.close(error);
      }
    }
  }
}
