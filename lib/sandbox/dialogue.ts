import { Episode, type OpenStep } from "../engine/episode/episode.js";
import type { Judge } from "../engine/judge.js";
import { programInput } from "../programs/input.js";
import type { Execution } from "../programs/program.js";
import { grouped } from "../text/wording.js";

/** The most lines that an interactive program's episode takes. Each costs the judge time that no fuel pays for. */
const MAX_LINES = 100_000;

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** An interactive program's episode. It is played outside the child, so the child never holds the level's secret. */
export class Dialogue {
  readonly #episode: Episode;
  /** The program's first input, or undefined if the level is over before any move. */
  readonly opening?: Uint8Array;
  #lines = 0;
  #isOver: boolean;
  #mistake?: string;

  constructor(judge: Judge) {
    this.#episode = new Episode(judge);
    const first = this.#episode.latest;
    this.#isOver = first.done;
    const settings = judge.loaded.level?.view ? undefined : programInput(judge);
    if (!first.done) this.opening = this.#lineOf(first, settings);
  }

  /** Plays a line of the program's output. It gives the program's next input, or nothing if the episode is over. */
  answer(line: string): Uint8Array | undefined {
    if (this.#isOver) return undefined;
    this.#isOver = ++this.#lines === MAX_LINES;
    const move = line.trim();
    if (move === "") return this.#isOver ? undefined : new Uint8Array();
    const step = this.#episode.step(move);
    if ("error" in step) this.#mistake = `Line ${grouped(this.#lines)} of the output is not a move. ${step.error}`;
    else if (!step.done && !this.#isOver) return this.#lineOf(step);
    this.#isOver = true;
    return undefined;
  }

  /** Turns the child's result into the episode's. A program that exits need not end its last line. */
  finish(execution: Execution): Execution {
    if (execution.ending === "exited") this.answer(new TextDecoder().decode(execution.output));
    const output = encode(this.#episode.answer());
    const cut =
      this.#lines === MAX_LINES ? `movejudge: The episode was ended after ${grouped(MAX_LINES)} lines.\n` : "";
    if (!this.#mistake) return { ...execution, output, errors: execution.errors + cut };
    const errors = `${execution.errors}movejudge: ${this.#mistake} Write anything else to standard error.\n`;
    return { ...execution, ending: "crashed", output, errors };
  }

  #lineOf(step: OpenStep, settings?: string): Uint8Array {
    return encode(`${JSON.stringify({ ...step, view: this.#episode.view, settings })}\n`);
  }
}
