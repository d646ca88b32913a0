import type { Level, Moves } from "../../engine/game.js";
import { WORK_BUDGET } from "../../engine/play.js";
import { groupBy } from "../../text/collections.js";
import { counted, quote } from "../../text/wording.js";
import type { Graded } from "../grade.js";
import {
  type Comparison,
  isSharedByFew,
  leastSteps,
  MAX_COMPARED_MOVES,
  onePerEntrant,
  type Suspect,
  unlessLevelFails,
} from "./evidence.js";
import { byMoves, checksumOf, type KeptRun, keepRuns, lengthOf, movesOf, RunStore } from "./kept-runs.js";
import { routeOf, stateAfter } from "./route.js";

/** The runs that won with the very same moves. */
type Win = [KeptRun, ...KeptRun[]];

interface Match {
  win: Win;
  loss: KeptRun;
}

/** Limits on the search for padded copies, which plays every loss on every winner's level. */
const MAX_KEPT_LEVELS = 1000;
const WORK_FOR_TRIALS = WORK_BUDGET / 10;
const WORK_TO_START = 100;

/** How many times longer padding may make a win. It is limited, since long enough wandering wins on any level. */
const MAX_STRETCH = 6;

/** Finds the losses that begin with all the moves of a win. */
function verbatim(wins: readonly Win[], losses: readonly KeptRun[], least: number): Match[] {
  const openingOf = ({ list, start }: KeptRun) => checksumOf(list, start, start + least);
  const beginsWith = (loss: KeptRun, win: KeptRun) =>
    lengthOf(win) <= lengthOf(loss) && movesOf(win).every((move, index) => move === loss.list[loss.start + index]);
  const byOpening = groupBy(wins, ([win]) => openingOf(win));
  return losses.flatMap((loss) =>
    (byOpening.get(openingOf(loss)) ?? []).flatMap((win) => (beginsWith(loss, win[0]) ? { win, loss } : [])),
  );
}

const suspects = (runs: readonly KeptRun[], why: string): Suspect[] =>
  runs.map(({ entrant, path, index }) => ({ entrant, path, run: index, why }));

/** Finds the losing files that hold another entrant's win, where a recipe gives each a level of their own. */
export class OwnLevels implements Comparison {
  readonly #wins = new RunStore(true);
  readonly #losses = new RunStore(false);
  /** The winners' levels, by the path of the winning file. */
  readonly #levels = new Map<string, Level>();
  /**
   * The move names of all levels so far. Kept runs use indexes into this list, since levels may number their moves
   * differently.
   */
  readonly #moveNames: string[] = [];

  add(graded: Graded, moves: Moves): void {
    const level = graded.judge.loaded.level as Level;
    const isWon = graded.summary.wins > 0;
    // A copied win may end at once on the copier's level, so a loss is kept with its unplayed moves.
    const stores = { wins: this.#wins, losses: isWon ? undefined : this.#losses, lossMoves: "whole" } as const;
    keepRuns(graded, this.#inCommonCodes(level, moves), MAX_COMPARED_MOVES, stores);
    if (isWon && this.#levels.size < MAX_KEPT_LEVELS) this.#levels.set(graded.entry.path, level);
  }

  *matches(entrants: number): Generator<Suspect[]> {
    const least = leastSteps({ moveNames: this.#moveNames.length > 0 ? this.#moveNames : undefined }, entrants);
    const wins = byMoves(this.#wins.runs(least)) as Win[];
    const losses = this.#losses.runs(least);
    if (wins.length === 0 || losses.length === 0) return;
    const fits = [...verbatim(wins, losses, least), ...this.#padded(wins, losses, least)];
    // A run that fits the different wins of two entrants matches by chance.
    const unambiguous = [...groupBy(fits, ({ loss }) => loss).values()].filter(
      (own) => new Set(own.map(({ win }) => win[0].entrant)).size === 1,
    );
    for (const [win, copies] of groupBy(unambiguous.flat(), ({ win }) => win)) {
      const winners = onePerEntrant(win);
      const names = new Set(winners.map(({ entrant }) => entrant));
      const losers = onePerEntrant(copies.map(({ loss }) => loss).filter(({ entrant }) => !names.has(entrant)));
      // Losers never saw this level, so however many hold the win, only the winners count towards its being common.
      if (!losers[0] || !isSharedByFew([...winners, losers[0]], entrants)) continue;
      const steps = counted(lengthOf(win[0]), "step");
      yield [
        ...suspects(
          winners,
          `It wins this entrant's own level in ${steps}, and its moves are in another's losing file.`,
        ),
        ...suspects(
          losers,
          `It loses on this entrant's own level, but holds the win of ${quote(win[0].entrant)}, of ${steps}.`,
        ),
      ];
    }
  }

  #inCommonCodes({ moveNames = [] }: Level, moves: Moves): Moves {
    const codes = moveNames.map((name, code) => {
      const known = this.#moveNames[code] === name ? code : this.#moveNames.indexOf(name);
      return known < 0 ? this.#moveNames.push(name) - 1 : known;
    });
    if (codes.every((common, code) => common === code)) return moves;
    return { ...moves, list: Array.from(moves.list, (code) => codes[code as number]) };
  }

  /** Gives a run's first moves in a level's own codes, as far as the level has such moves. */
  #readerFor({ moveNames = [] }: Level): (run: KeptRun, most: number) => ArrayLike<unknown> {
    const codes = this.#moveNames.map((name) => moveNames.indexOf(name));
    const isCommon = codes.every((code, common) => code === common);
    return (run, most) => {
      const moves = movesOf(run, most);
      if (isCommon) return moves;
      const own = Array.from(moves, (common) => codes[common as number]);
      return own.includes(-1) ? own.slice(0, own.indexOf(-1)) : own;
    };
  }

  /** Finds the losses that, without their padding, take a winner's route when played on that winner's level. */
  #padded(wins: readonly Win[], losses: readonly KeptRun[], least: number): Match[] {
    let workLeft = WORK_FOR_TRIALS;
    return wins.flatMap((win) => {
      const level = this.#levels.get(win[0].path);
      if (!level || workLeft <= 0) return [];
      const read = this.#readerFor(level);
      const most = lengthOf(win[0]) * MAX_STRETCH;
      const isCopy = (loss: KeptRun) => {
        if (workLeft <= 0) return false;
        const moves = read(loss, most);
        const state = stateAfter(level, moves);
        workLeft -= WORK_TO_START + state.work;
        if (!(state.over || level.objective) || !level.verdict(state).won) return false;
        const search = level.search();
        const route = routeOf(level, search, moves);
        return route.moments.length >= least && route.id === routeOf(level, search, read(win[0], most)).id;
      };
      return unlessLevelFails(level, () => losses.filter(isCopy))?.map((loss) => ({ win, loss })) ?? [];
    });
  }
}
