import { groupBy } from "../../text/collections.js";
import { MAX_EPISODE_STEPS } from "../../text/limits.js";
import { describeLevel } from "../describe.js";
import type { Game, Level, RunState } from "../game.js";
import type { Judge } from "../judge.js";
import { PLUGIN_PLAY_MS, WORK_BUDGET, watched } from "../play.js";
import { unlessPluginFails } from "../plugins/calls.js";
import type { Report } from "../report/report.js";
import { rewardOf } from "../report/reward.js";
import type { PlayerView } from "../view.js";
import { Observer } from "./observation.js";
import { readMove, type StepError } from "./read-move.js";

export interface EpisodeOptions {
  /** Ends the episode after this many moves, at most a million. */
  maxSteps?: number;
  /** Analyses the report, so that the reward tells better wins and nearer losses apart. */
  analyse?: boolean;
}

export const maxStepsError = (maxSteps: number): string | undefined =>
  Number.isInteger(maxSteps) && maxSteps >= 1 && maxSteps <= MAX_EPISODE_STEPS
    ? undefined
    : `"maxSteps" must be a whole number from 1 to ${MAX_EPISODE_STEPS}.`;

export interface OpenStep {
  observation: string;
  /** The moves that can be played now. */
  moves: string[];
  done: false;
}

export interface LastStep {
  observation: string;
  done: true;
  /** Set when a limit on steps or on work ended the episode. */
  truncated?: true;
  /** From 0 to 1. */
  reward: number;
  report: Report;
}

export type Step = OpenStep | LastStep;

/** A state, with what the player is told of it. */
interface Position {
  state: RunState;
  observation: string;
  /** The moves on offer, or undefined if the episode ends here. */
  offered?: readonly string[];
  isTruncated?: boolean;
}

type Transition = { move: unknown; to: Position } | StepError;

const ONE_AT_A_TIME = "This time, answer with one move only. You will see what it did before you choose the next.";

/** Each level's first observation and moves, since many episodes begin on one level and describing it is slow. */
const openings = new WeakMap<Level, Omit<Position, "state">>();

function openingOf(game: Game, level: Level): Omit<Position, "state"> {
  const observer = new Observer(level);
  const state = level.start(observer.emit);
  const now = observer.observation(state, state.over);
  return {
    observation: `${describeLevel(game, level)}\n## Now\n\n${ONE_AT_A_TIME}\n\n${now}`,
    offered: state.over ? undefined : level.offeredMoves(state),
  };
}

/** One run that is played a move at a time. A plug-in's mistake throws, and the move that met it is not played. */
export class Episode {
  readonly #level: Level;
  readonly #maxSteps: number;
  readonly #analyse?: boolean;
  readonly #moves: unknown[] = [];
  #position: Position;
  #precomputed?: { from: Position; text: string; transition: Transition };

  /** The judge's settings must be valid. */
  constructor(
    readonly judge: Judge,
    { maxSteps = MAX_EPISODE_STEPS, analyse }: EpisodeOptions = {},
  ) {
    const { game, level } = judge.loaded;
    if (!game || !level) throw new TypeError("An episode needs valid settings.");
    const limitError = maxStepsError(maxSteps);
    if (limitError) throw new RangeError(limitError);
    this.#level = level;
    this.#maxSteps = Math.min(maxSteps, level.maxMoves ?? maxSteps);
    this.#analyse = analyse;
    const opening = openings.get(level) ?? watched(level, () => openingOf(game, level));
    openings.set(level, opening);
    this.#position = { state: level.start(), ...opening };
  }

  /**
   * Works out some plug-ins' next steps under one timeout for each game, because starting a timeout costs more than a
   * step does. It changes no result: `step` uses what was found if it is given the same move.
   */
  static precompute(steps: readonly { episode: Episode; text: string }[]): void {
    const timed = steps.filter(({ episode }) => episode.#level.watch);
    for (const group of groupBy(timed, ({ episode }) => episode.judge.loaded.game).values()) {
      const work = () => {
        for (const { episode, text } of group)
          episode.#precomputed = { from: episode.#position, text, transition: episode.#transition(text) };
      };
      // A failure is met again by `step`, which reports it for the right episode.
      unlessPluginFails(() => group[0] && watched(group[0].episode.#level, work));
    }
  }

  /** The answer to the last move, or before any move the task. */
  get latest(): Step {
    const { observation, offered, isTruncated } = this.#position;
    // The list is the level's own, and a caller may well sort or shuffle it.
    if (offered) return { observation, moves: [...offered], done: false };
    const report = this.report();
    return { observation, done: true, ...(isTruncated && { truncated: true }), reward: rewardOf(report), report };
  }

  /** What the player may know now, as data, in a game with a secret. */
  get view(): PlayerView | undefined {
    const level = this.#level;
    return level.view && watched(level, () => level.view?.(this.#position.state));
  }

  /** Plays one written move. After an error nothing has changed. */
  step(text: string): Step | StepError {
    if (!this.#position.offered) return { error: "The episode is over." };
    const precomputed = this.#precomputed;
    const isPrecomputed = precomputed?.from === this.#position && precomputed.text === text;
    const transition = isPrecomputed ? precomputed.transition : watched(this.#level, () => this.#transition(text));
    if ("error" in transition) return transition;
    this.#moves.push(transition.move);
    this.#position = transition.to;
    return this.latest;
  }

  /** Ends the episode where it is, as the end of a moves file does. */
  end(): LastStep {
    const { state, offered } = this.#position;
    if (offered) {
      const observation = watched(this.#level, () => new Observer(this.#level).observation(state, true));
      this.#position = { state, observation };
    }
    return this.latest as LastStep;
  }

  /** The moves so far, as the text of a moves file. */
  answer(): string {
    return this.#level.writeMoves(this.#moves, this.#position.state.over);
  }

  /** Scores the answer like any other file, so that the report cannot differ from one that is checked offline. */
  report(): Report {
    const score = () => this.judge.score(new TextEncoder().encode(this.answer()), { analyse: this.#analyse });
    // One timeout for writing, reading and playing costs less than one for each. An analysis may take longer.
    return this.#analyse ? score() : watched(this.#level, score, PLUGIN_PLAY_MS);
  }

  #transition(text: string): Transition {
    const level = this.#level;
    const read = readMove(level, text);
    if ("error" in read) return read;
    // A plug-in plays on a copy, since work under a timeout may fail or be run again.
    const state = level.watch ? level.clone(this.#position.state) : this.#position.state;
    const observer = new Observer(level);
    observer.play(state, read.move);
    const isOver = state.over || level.legalMoves?.(state).length === 0;
    const isTruncated = state.work > WORK_BUDGET || (!isOver && this.#moves.length + 1 >= this.#maxSteps);
    const offered = isOver || isTruncated ? undefined : level.offeredMoves(state);
    return { move: read.move, to: { state, observation: observer.observation(state, !offered), offered, isTruncated } };
  }
}
