import type { Level, Narrator, Progress } from "../../lib/engine/game.js";
import type { Tile } from "../../lib/engine/picture.js";
import type { GameEvent, Turn } from "../../lib/engine/run.js";
import type { Recording } from "./recording.js";

const MAX_CHECKPOINTS = 400;
const LEAST_STRIDE = 50;

/** One run, in which any moment can be reached quickly: it keeps a state every so often, and plays on from there. */
export class Timeline {
  readonly level: Level;
  /** How many moves were played. A position runs from 0, before the first, to this. */
  readonly length: number;
  readonly #first: number;
  readonly #stride: number;
  readonly #checkpoints: Progress[] = [];
  readonly #opening: GameEvent[] = [];

  constructor(
    private readonly recording: Recording,
    run: number,
  ) {
    const { level, moves, runs } = recording;
    this.level = level;
    this.#first = moves.runEnds[run - 1] ?? 0;
    this.#stride = Math.max(LEAST_STRIDE, Math.ceil((runs[run]?.steps ?? 0) / MAX_CHECKPOINTS));
    const state = level.start((event) => this.#opening.push(event));
    let position = 0;
    for (; ; position++) {
      if (position % this.#stride === 0) this.#checkpoints.push(level.clone(state));
      if (state.over || this.#first + position === moves.runEnds[run]) break;
      this.#step(state, position);
    }
    this.length = position;
  }

  /** The move that leads to a position. */
  commandAt(position: number): string {
    return this.recording.moves.label(this.#first + position - 1);
  }

  stateAt(position: number): Progress {
    const checkpoint = Math.floor(position / this.#stride);
    const state = this.level.clone(this.#checkpoints[checkpoint] as Progress);
    for (let at = checkpoint * this.#stride; at < position; at++) this.#step(state, at);
    return state;
  }

  /** The last few turns up to a position, each with the position that it leads to. */
  turnsUpTo(position: number, count: number): (Turn & { position: number })[] {
    const from = Math.max(0, position - count);
    const state = this.stateAt(from);
    const turns = Array.from({ length: position - from }, (_, index) => {
      const events: GameEvent[] = [];
      this.#step(state, from + index, (event) => events.push(event));
      return { position: from + index + 1, command: this.commandAt(from + index + 1), events };
    });
    return turns.length < count && this.#opening.length > 0
      ? [{ position: 0, command: null, events: this.#opening }, ...turns]
      : turns;
  }

  trailUpTo(position: number, count: number): Tile[] {
    const from = Math.max(0, position - count);
    const state = this.stateAt(from);
    const places = Array.from({ length: position - from + 1 }, (_, index) => {
      if (index > 0) this.#step(state, from + index - 1);
      return this.level.locate(this.level.verdict(state));
    });
    return places.filter((place) => typeof place !== "string");
  }

  #step(state: Progress, position: number, tell?: Narrator): void {
    this.level.step(state, this.recording.moves.list[this.#first + position], tell);
  }
}
