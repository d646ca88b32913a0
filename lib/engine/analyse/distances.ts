import { LRUCache } from "lru-cache";
import type { Level, RunState, Search } from "../game.js";
import { findShortest, type SearchResult, statesWithin } from "../solve/search.js";
import { type DistanceTable, distanceTableOf, followTable } from "./distance-table.js";

// The shares of the solver's budget for finding the par, for one further search, and for all searches of one file.
export const PAR_SHARE = 1 / 4;
export const SEARCH_SHARE = 1 / 16;
const FILE_SHARE = 1 / 2;

const MAX_CACHE_BYTES = 2_000_000;

/**
 * What the runs of one file may still spend on searches. A cached search is charged like a new one, so that no report
 * depends on the files that were scored before it.
 */
export class SearchBudget {
  left: number;

  constructor(effort: number) {
    this.left = FILE_SHARE * effort;
  }
}

/** What the analysis of a run needs to know of a level's best wins. */
export interface BestWins {
  /** Their steps or score: Infinity if there is no win, and undefined if the search ran out of budget. */
  readonly par: number | undefined;
  /** Whether a best win can still follow from a state, or undefined if the search ran out of budget. */
  isOnCourse(state: RunState, budget: SearchBudget): boolean | undefined;
  /** The moves that finish a best win from a state, or undefined if none were found. */
  routeFrom(state: RunState, budget: SearchBudget): unknown[] | undefined;
}

/** How far a level's states are from a win. A small level gets a table, and a large one is searched on demand. */
export class Distances implements BestWins {
  readonly search: Search<RunState, unknown>;
  readonly #table: DistanceTable | undefined;
  readonly #isWhole: boolean;
  readonly #fromStart: SearchResult | undefined;
  readonly #searches = new LRUCache<string, SearchResult>({
    maxSize: MAX_CACHE_BYTES,
    sizeCalculation: (found, key) => key.length + 100 + 8 * (movesOf(found)?.length ?? 0),
  });
  readonly par: number | undefined;
  /** Whether the game gave its own progress for any state met in finding the par. All runs then use that measure. */
  readonly hasOwnProgress: boolean;

  constructor(
    private readonly level: Level,
    private readonly effort: number,
    knownPar?: number,
  ) {
    this.search = level.search();
    const start = level.start();
    let hasOwnProgress = level.progress?.(start) !== undefined;
    const step: Level["step"] = (state, move) => {
      const refusal = level.step(state, move);
      hasOwnProgress ||= level.progress?.(state) !== undefined;
      return refusal;
    };
    const observed = level.progress && !hasOwnProgress ? { ...level, step } : level;
    // A game that measures progress itself needs a table of the shortest routes only, not of every state.
    const whole = hasOwnProgress || start.over ? undefined : distanceTableOf(observed, this.search, effort);
    // Where it is still open whether the game measures progress itself, only the search for the par can tell.
    const isKnown = knownPar !== undefined && observed === level;
    this.#fromStart = whole || isKnown ? undefined : findShortest(observed, undefined, { share: PAR_SHARE * effort });
    this.hasOwnProgress = hasOwnProgress;
    const par = whole ? whole(start) : (knownPar ?? stepsOf(this.#fromStart));
    this.par = par;
    this.#table = whole ?? (par && par < Infinity ? distanceTableOf(level, this.search, effort, par) : undefined);
    this.#isWhole = whole !== undefined;
  }

  /** Roughly the memory that the table and the cached searches take. */
  get bytes(): number {
    return (this.#table?.bytes ?? 0) + this.#searches.calculatedSize;
  }

  isOnCourse(state: RunState, budget: SearchBudget): boolean | undefined {
    const { par = 0 } = this;
    if (state.over) return state.steps === par && this.level.verdict(state).won;
    const steps = this.#table ? state.steps + this.#table(state) : stepsOf(this.#searchFrom([state], par, budget));
    return steps === undefined ? undefined : steps <= par;
  }

  routeFrom(state: RunState, budget: SearchBudget): unknown[] | undefined {
    const { par = 0, level } = this;
    if (state.over) return undefined;
    if (this.#table) return this.isOnCourse(state, budget) ? followTable(level, this.#table, state) : undefined;
    return movesOf(state.steps === 0 ? this.#fromStart : this.#searchFrom([state], par, budget));
  }

  /** The fewest steps to a win from any of the states, capped at the par. Undefined if the budget ran out. */
  nearest(states: Iterable<RunState>, budget: SearchBudget): number | undefined {
    const { par = 0, level } = this;
    if (this.#table && this.#isWhole) {
      let least = par;
      for (const state of states) if (!state.over) least = Math.min(least, this.#table(state));
      return least;
    }
    const distinct = new Map<string | number, RunState>();
    for (const state of states) {
      if (state.over) continue;
      const key = this.search.key(state);
      if (!distinct.has(key)) distinct.set(key, Object.assign(level.clone(state), { steps: 0, work: 0 }));
      if (distinct.size > statesWithin(this.search, SEARCH_SHARE * this.effort)) return undefined;
    }
    const steps = stepsOf(this.#searchFrom([...distinct.values()], par - 1, budget));
    return steps === undefined ? undefined : Math.min(steps, par);
  }

  #searchFrom(from: RunState[], within: number, budget: SearchBudget): SearchResult | undefined {
    if (budget.left <= 0) return undefined;
    const key = JSON.stringify([within, from[0]?.steps, from.map((state) => this.search.key(state))]);
    const found =
      this.#searches.get(key) ??
      findShortest(this.level, undefined, { from, within, share: SEARCH_SHARE * this.effort, search: this.search });
    this.#searches.set(key, found);
    budget.left -= found.spent;
    return found;
  }
}

const stepsOf = (found?: SearchResult): number | undefined =>
  found?.result === "unsolvable" ? Infinity : found?.steps;

const movesOf = (found?: SearchResult): unknown[] | undefined => (found?.result === "solved" ? found.moves : undefined);
