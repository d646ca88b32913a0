import type { Level, Moves, RunState, Search } from "../../engine/game.js";
import { costOf, gapOf, measureOf } from "../../engine/objective.js";
import { findBest } from "../../engine/solve/best.js";
import { statesWithin } from "../../engine/solve/search.js";
import { groupBy } from "../../text/collections.js";
import { counted } from "../../text/wording.js";
import type { Graded } from "../grade.js";
import {
  type Comparison,
  isSharedByFew,
  leastSteps,
  MAX_COMPARED_MOVES,
  onePerEntrant,
  type Source,
  type Suspect,
  TRIVIAL_STEPS,
  unlessLevelFails,
} from "./evidence.js";
import { byMoves, type KeptRun, keepRuns, movesOf, RunStore } from "./kept-runs.js";
import { type Route, routeOf, stateAfter, walkOf } from "./route.js";

interface Traced extends Source, Omit<Route, "moments"> {
  run: KeptRun;
  /** The route's length in steps. */
  length: number;
  /** The score, under an objective, and else the length. */
  measure: number;
}

/** Past this many steps in a level's losses, only those that match another move for move have their routes traced. */
const MAX_TRACED_LOSS_STEPS = 200_000;

// Fractions of the solver's budget.
const SHARE_FOR_A_FILE = 1 / 8;
const SHARE_FOR_THE_PAR = 1 / 64;
const SHARE_FOR_A_LOSS = 1 / 1024;

/** Compares the runs on a level that everybody plays. */
export class SharedLevel implements Comparison {
  readonly #kept = { wins: new RunStore(true), losses: new RunStore(false), lossMoves: "played" } as const;
  readonly #search: Search<RunState, unknown>;
  readonly #mostMoves: number;
  /** The measure of the best known win. */
  #best: number;
  #hasSearched = false;

  constructor(private readonly level: Level) {
    this.#best = costOf(Infinity, level.objective);
    this.#search = level.search();
    this.#mostMoves = Math.min(statesWithin(this.#search, SHARE_FOR_A_FILE), MAX_COMPARED_MOVES);
  }

  add(graded: Graded, moves: Moves): void {
    if (graded.summary.wins > 0) this.#noteWin(measureOf(graded.summary));
    keepRuns(graded, moves, this.#mostMoves, this.#kept);
  }

  *matches(entrants: number): Generator<Suspect[]> {
    const least = leastSteps(this.level, entrants);
    const wins = this.#trace(this.#kept.wins.runs(0));
    const losses = this.#trace(this.#kept.losses.runs(least, MAX_TRACED_LOSS_STEPS));
    for (const { measure } of wins) this.#noteWin(measure);
    for (const runs of groupBy([...wins, ...losses], ({ id }) => id).values()) {
      const [first, second] = runs;
      if (!first || !second) continue;
      const { won } = first.run;
      const route = `${won ? "winning" : "losing"} route of ${counted(first.length, "step")}`;
      if (first.length >= least && isSharedByFew(runs, entrants) && this.#isRoundabout(first)) {
        const better = this.level.objective
          ? `with a score of ${first.measure} where ${this.#best} is possible`
          : `where ${this.#best} are enough`;
        const why = `The same ${route}${won ? `, ${better}` : ""}.`;
        yield suspects(runs, ({ wasted }) =>
          wasted > 0 ? `${why} This file adds ${counted(wasted, "move")} in loops or to no effect.` : why,
        );
        continue;
      }
      // The route alone is no evidence, but the same needless moves along it are.
      for (const alike of this.#byWalk(runs.filter(({ wasted }) => wasted >= least))) {
        if (isSharedByFew(alike, entrants))
          yield suspects(alike, ({ wasted }) => `The same ${wasted} needless moves, at the same places on a ${route}.`);
      }
    }
  }

  #isWorseThanBest(measure: number): boolean {
    return gapOf(measure, this.#best, this.level.objective) > 0;
  }

  #noteWin(measure: number): void {
    if (!this.#isWorseThanBest(measure)) this.#best = measure;
  }

  #byWalk(runs: readonly Traced[]): Traced[][] {
    const walks = groupBy(runs, ({ run }) =>
      unlessLevelFails(this.level, () => walkOf(this.level, this.#search, movesOf(run))),
    );
    walks.delete(undefined);
    return [...walks.values()];
  }

  /** Finds each run's route. Runs with the same moves are traced once. */
  #trace(runs: readonly KeptRun[]): Traced[] {
    return byMoves(runs).flatMap((alike) => {
      const route = unlessLevelFails(this.level, () => routeOf(this.level, this.#search, movesOf(alike[0] as KeptRun)));
      if (!route) return [];
      const { id, wasted, moments, score } = route;
      const { length } = moments;
      return alike.map((run) => ({
        entrant: run.entrant,
        path: run.path,
        run,
        id,
        wasted,
        length,
        measure: score ?? length,
      }));
    });
  }

  #par(): number {
    const { level } = this;
    const scope = {
      share: SHARE_FOR_THE_PAR,
      search: this.#search,
      within: level.objective ? this.#best : this.#best - 1,
    };
    const found = this.#hasSearched ? undefined : unlessLevelFails(level, () => findBest(level, undefined, scope));
    this.#hasSearched = true;
    if (found?.result === "solved") this.#noteWin(measureOf(found));
    return this.#best;
  }

  /**
   * Whether a route is proved not to be a best one. A loss's last steps are ignored, as they may be a slip on a
   * best route.
   */
  #isRoundabout({ run, length, measure }: Traced): boolean {
    if (run.won) return this.#isWorseThanBest(measure) || gapOf(measure, this.#par(), this.level.objective) > 0;
    const { level } = this;
    const search = this.#search;
    const within = this.#par();
    const moves = movesOf(run);
    const steps = length - TRIVIAL_STEPS;
    const onward = unlessLevelFails(level, () => {
      const state = stateAfter(level, moves, routeOf(level, search, moves).moments[steps - 1] ?? 0);
      return findBest(level, undefined, {
        from: [Object.assign(state, { steps })],
        within,
        search,
        share: SHARE_FOR_A_LOSS,
      });
    });
    return steps > 0 && onward?.result === "unsolvable";
  }
}

const suspects = (runs: readonly Traced[], explain: (run: Traced) => string): Suspect[] =>
  onePerEntrant(runs).map((traced) => ({
    entrant: traced.entrant,
    path: traced.path,
    run: traced.run.index,
    why: explain(traced),
  }));
