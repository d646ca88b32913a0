import type { Level, Moves, RunState } from "../game.js";
import { gapOf, measureOf } from "../objective.js";
import type { Analysis, Review, Run } from "../run.js";
import { BestScores, untilWon } from "./best-scores.js";
import { type BestWins, Distances, SearchBudget } from "./distances.js";

/** The highest progress of a run that did not win, since 1 is kept for wins. */
const MAX_LOSING_PROGRESS = 0.99;

/** A review leaves out a best win with more moves than this, because the page would have to carry it. */
const MAX_ROUTE_MOVES = 10_000;

const rangesOf = ({ runEnds }: Moves) => runEnds.map((end, run) => ({ first: runEnds[run - 1] ?? 0, end }));

type RunMoves = ReturnType<typeof rangesOf>[number] & Pick<Moves, "list">;

/** Compares runs with a level's best wins. */
export class Analyst {
  #known?: Distances;
  #scores?: BestScores;

  /**
   * `effort` scales the search budgets. Reports use 1; with less, fewer results may be proved. `knownPar` saves the
   * search for the par, and must have been proved.
   */
  constructor(
    private readonly level: Level,
    private readonly effort = 1,
    readonly knownPar?: number,
  ) {}

  /** Analyses each run. `runs` are the results of playing `moves`. */
  analyse(moves: Moves, runs: readonly Run[]): Analysis[] {
    const par = this.#par ?? null;
    const progress = this.progressOf(moves, runs);
    const budget = new SearchBudget(this.effort);
    return rangesOf(moves).map((range, index) => {
      const gap = this.#gapOf(runs[index] as Run);
      const firstMistake = par === null || gap === 0 ? null : this.#firstMistake({ ...range, ...moves }, budget);
      return { par, gap, progress: progress[index] ?? null, firstMistake };
    });
  }

  /** Finds a run's first mistake, and a best win that shares as many of the run's opening moves as possible. */
  review({ list, runEnds }: Moves, index: number, run: Run): Review {
    if (this.level.view) return { par: null, firstMistake: null };
    const par = this.#par ?? null;
    if (par === null) return { par, firstMistake: null, isUnwinnable: this.#best.par === Infinity };
    if (this.#gapOf(run) === 0) return { par, firstMistake: null };
    const range = { list, first: runEnds[index - 1] ?? 0, end: runEnds[index] as number };
    const firstMistake = this.#firstMistake(range, new SearchBudget(this.effort));
    const routeAfter = (shared: number) => {
      if (!this.level.objective && (shared > par || par > MAX_ROUTE_MOVES)) return undefined;
      const state = this.level.start();
      for (let at = 0; at < shared && !state.over; at++) this.level.step(state, list[range.first + at]);
      const moves = this.#best.routeFrom(state, new SearchBudget(this.effort));
      return moves && moves.length <= MAX_ROUTE_MOVES ? { shared, moves } : undefined;
    };
    return { par, firstMistake, shortest: routeAfter(firstMistake ? firstMistake - 1 : run.steps) ?? routeAfter(0) };
  }

  /** Each run's progress alone, which some games give without a search. Undefined where the budget ran out. */
  progressOf(moves: Moves, runs: readonly Run[]): (number | undefined)[] {
    const budget = new SearchBudget(this.effort);
    return rangesOf(moves).map((range, index) => {
      if (runs[index]?.won) return 1;
      const share = this.#progress({ ...range, ...moves }, budget);
      return share !== undefined && share >= 1 ? MAX_LOSING_PROGRESS : share;
    });
  }

  get bytes(): number {
    return this.#known?.bytes ?? 0;
  }

  get #distances(): Distances {
    const { level, effort, knownPar } = this;
    this.#known ??= level.objective ? new Distances(untilWon(level), effort) : new Distances(level, effort, knownPar);
    return this.#known;
  }

  get #best(): BestWins {
    if (!this.level.objective) return this.#distances;
    this.#scores ??= new BestScores(this.level, this.effort, this.knownPar);
    return this.#scores;
  }

  /** The solver sees what a `view` hides, so what it finds is no measure of a player, and would give the secret away. */
  get #par(): number | undefined {
    if (this.level.view) return undefined;
    const par = this.knownPar ?? this.#best.par;
    return par === Infinity ? undefined : par;
  }

  #gapOf(run: Run): number | null {
    const par = this.#par;
    return run.won && par !== undefined ? Math.max(gapOf(measureOf(run), par, this.level.objective), 0) : null;
  }

  /** The number of moves after which a run that did not end as a win was first won, which only an objective allows. */
  #firstWonAt(range: RunMoves): number | undefined {
    for (const state of this.level.objective ? this.#statesOf(range) : [])
      if (this.level.verdict(state).won) return state.steps;
    return undefined;
  }

  /** Yields the state at the start and after each move. It is the same object each time, changed in place. */
  *#statesOf({ list, first, end }: RunMoves): Generator<RunState> {
    const state = this.level.start();
    yield state;
    for (let index = first; index < end && !state.over; index++) {
      this.level.step(state, list[index]);
      yield state;
    }
  }

  /** The highest progress during a run by the game's own measure, if the game has one. */
  #ownProgress(range: RunMoves): number | undefined {
    let most: number | undefined;
    for (const state of this.level.progress ? this.#statesOf(range) : []) {
      const share = this.level.progress?.(state);
      if (share !== undefined) most = Math.max(most ?? 0, share);
    }
    return most;
  }

  #progress(range: RunMoves, budget: SearchBudget): number | undefined {
    const own = this.#ownProgress(range);
    if (own !== undefined) return own;
    if (range.first === range.end) return 0;
    const wonAt = this.#firstWonAt(range);
    // A level that starts as won has no way to a win that a run could have come along.
    if (wonAt !== undefined) return wonAt === 0 ? 0 : 1;
    if (this.level.view) return undefined;
    const { par, hasOwnProgress } = this.#distances;
    if (hasOwnProgress || par === Infinity) return 0;
    if (!par) return undefined;
    const needed = this.#distances.nearest(this.#statesOf(range), budget);
    return needed === undefined ? undefined : (par - needed) / par;
  }

  /** A binary search, which works because a run that leaves the best routes never rejoins them. */
  #firstMistake({ list, first, end }: RunMoves, budget: SearchBudget): number | null {
    const { level } = this;
    let lastGood = first;
    let lastGoodState = level.start();
    let firstBad = end + 1;
    let isProved = false;
    while (firstBad - lastGood > 1) {
      const middle = (lastGood + firstBad) >>> 1;
      const state = level.clone(lastGoodState);
      for (let index = lastGood; index < middle && !state.over; index++) level.step(state, list[index]);
      const isOnCourse = this.#best.isOnCourse(state, budget);
      if (isOnCourse) {
        lastGood = middle;
        lastGoodState = state;
      } else {
        firstBad = middle;
        isProved = isOnCourse === false;
      }
    }
    return isProved ? firstBad - first : null;
  }
}
