import type { Ending, Execution } from "../programs/program.js";
import { KEPT_ERROR_BYTES, MAX_OUTPUT_BYTES, MIB } from "../text/limits.js";
import { Halt, type RunResult, type Streams } from "./runtime.js";

const MAX_ERRORS_BYTES = 16 * MIB;
/** How far an interactive program may write ahead, measured in the observations that it has not read. */
export const MAX_UNREAD_BYTES = 32 * MIB;

const NOTHING = new Uint8Array();
const NEWLINE = 0x0a;

const UNANSWERED =
  "movejudge: The program read on before it had answered, so its input ended. Write one move a line, and flush it.\n";

/** Takes a line of an interactive program's output. It gives the next input, or nothing if the episode is over. */
export type Answer = (line: string) => Uint8Array | undefined;

/** One execution's streams, with their limits. All that happens here follows from the order of the program's calls. */
export class LimitedStreams implements Streams {
  readonly inputSize: number;
  readonly #unread: Uint8Array[];
  #reads = 0;
  #unreadBytes: number;
  #isInputOver = false;
  readonly #output = Buffer.allocUnsafe(MAX_OUTPUT_BYTES);
  #outputBytes = 0;
  #lineStart = 0;
  /** Twice what is kept, so that its end has to be moved to the front only now and then. */
  readonly #errors = Buffer.allocUnsafe(2 * KEPT_ERROR_BYTES);
  #errorsEnd = 0;
  #errorsBytes = 0;
  #halt?: Halt;

  constructor(
    input: Uint8Array,
    private readonly answer?: Answer,
  ) {
    this.inputSize = input.length;
    this.#unread = [input];
    this.#unreadBytes = input.length;
  }

  read(): Uint8Array {
    if (this.#halt) throw this.#halt;
    const next = this.#unread[this.#reads];
    if (next) {
      this.#unread[this.#reads++] = NOTHING;
      this.#unreadBytes -= next.length;
      return next;
    }
    // A pipe would block here for ever, as the game and the program each wait for the other.
    if (this.answer && !this.#isInputOver) this.#keepErrors(Buffer.from(UNANSWERED));
    this.#isInputOver = true;
    return NOTHING;
  }

  isReady(): boolean {
    return !this.answer || this.#reads < this.#unread.length;
  }

  write(stream: "output" | "errors", bytes: Uint8Array): void {
    if (this.#halt) throw this.#halt;
    const room = stream === "output" ? MAX_OUTPUT_BYTES - this.#outputBytes : MAX_ERRORS_BYTES - this.#errorsBytes;
    const allowed = bytes.subarray(0, room);
    if (stream === "output") this.#keepOutput(allowed);
    else {
      this.#errorsBytes += allowed.length;
      this.#keepErrors(allowed);
    }
    if (bytes.length > room) this.#stop("too-much-output");
  }

  /** The execution, given what the runtime returned. An interactive program's output is the line that it left open. */
  finish({ ending, fuel, message }: RunResult): Execution {
    // Our own message does not count towards the limit, so it cannot change the ending.
    if (message && !this.#halt) this.#keepErrors(Buffer.from(message));
    return {
      ending: this.#halt?.ending ?? ending,
      fuel,
      output: this.#output.subarray(this.#lineStart, this.#outputBytes),
      errors: this.#errors.toString("utf8", Math.max(0, this.#errorsEnd - KEPT_ERROR_BYTES), this.#errorsEnd),
    };
  }

  #stop(ending: Ending): never {
    this.#halt = new Halt(ending);
    throw this.#halt;
  }

  #keepOutput(bytes: Uint8Array): void {
    const start = this.#outputBytes;
    this.#output.set(bytes, start);
    this.#outputBytes += bytes.length;
    if (!this.answer) return;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, end + 1)) {
      const next = this.answer(this.#output.toString("utf8", this.#lineStart, start + end));
      this.#lineStart = start + end + 1;
      if (!next) this.#stop("exited");
      if (next.length === 0 || this.#isInputOver) continue;
      this.#unread.push(next);
      this.#unreadBytes += next.length;
      if (this.#unreadBytes > MAX_UNREAD_BYTES) this.#stop("too-much-output");
    }
  }

  #keepErrors(bytes: Uint8Array): void {
    const last = bytes.subarray(-KEPT_ERROR_BYTES);
    if (this.#errorsEnd + last.length > this.#errors.length) {
      this.#errors.copyWithin(0, this.#errorsEnd - KEPT_ERROR_BYTES, this.#errorsEnd);
      this.#errorsEnd = KEPT_ERROR_BYTES;
    }
    this.#errors.set(last, this.#errorsEnd);
    this.#errorsEnd += last.length;
  }
}
