import type { Level, Moves } from "../../engine/game.js";
import { unpackMoves } from "../../engine/moves/packed.js";
import { WORK_BUDGET } from "../../engine/play.js";
import { groupBy } from "../../text/collections.js";
import { counted, quote } from "../../text/wording.js";
import type { Graded } from "../grade.js";
import {
  attempt,
  type Comparison,
  isSharedByFew,
  leastSteps,
  MAX_COMPARED_MOVES,
  onePerEntrant,
  type Source,
  type Suspect,
} from "./evidence.js";
import { routeOf, stateAfter } from "./route.js";

/** The moves are names, each ending a line, since a move's code may differ from one entrant's level to the next. */
interface Written extends Source {
  text: string;
  count: number;
}

/** Only so many winners' levels are kept, and so much work is spent, to try every loss on every one of them. */
const MAX_KEPT_LEVELS = 1000;
const WORK_FOR_TRIALS = WORK_BUDGET / 10;
const WORK_TO_START = 100;

/** Long enough wandering wins anywhere, so padding may make a win only this many times as long. */
const MAX_STRETCH = 6;

function written({ runEnds, label }: Moves, run: number, most: number): Pick<Written, "text" | "count"> {
  const first = runEnds[run - 1] ?? 0;
  const count = Math.min((runEnds[run] as number) - first, most);
  return { text: Array.from({ length: count }, (_, index) => `${label(first + index)}\n`).join(""), count };
}

const namesIn = ({ text, count }: Written, most = count): string[] => text.split("\n", most);

/** Finds the losing files that hold another entrant's win, where a recipe gives each a level of their own. */
export class OwnLevels implements Comparison {
  readonly #wins: (Written & { level?: Level })[] = [];
  readonly #losses: Written[] = [];
  #moveNames: Level["moveNames"];

  add({ entry: { sender, path }, judge, report: { runs }, summary }: Graded, moves: Moves): void {
    const { level } = judge.loaded;
    this.#moveNames ??= level?.moveNames;
    let room = MAX_COMPARED_MOVES;
    runs.forEach(({ won, steps }, run) => {
      if (room === 0 || (summary.wins > 0 && !(won && steps <= room))) return;
      // On a level that it was not made for, a win may end at once, so a loss is kept whole.
      const kept = { entrant: sender.entrant, path, ...written(moves, run, won ? steps : room) };
      room -= kept.count;
      if (won) this.#wins.push({ ...kept, level: this.#wins.length < MAX_KEPT_LEVELS ? level : undefined });
      else this.#losses.push(kept);
    });
  }

  *matches(entrants: number): Generator<Suspect[]> {
    const least = leastSteps({ moveNames: this.#moveNames }, entrants);
    const wins = groupBy(
      this.#wins.filter(({ count }) => count >= least),
      ({ text }) => text,
    );
    const losses = this.#losses.filter(({ count }) => count >= least);
    const found = [
      ...this.#verbatim(
        [...wins.values()].flatMap(([win]) => win ?? []),
        losses,
        least,
      ),
      ...this.#padded(losses, least),
    ];
    // A run that fits the different wins of two entrants has hit on them by chance.
    const pairs = [...groupBy(found, ({ loss }) => loss).values()].flatMap((fits) =>
      fits.every(({ win }) => win.text === fits[0]?.win.text || win.entrant === fits[0]?.win.entrant) ? fits : [],
    );
    for (const [text, copies] of groupBy(pairs, ({ win }) => win.text)) {
      const winners = onePerEntrant(wins.get(text) ?? []);
      const [{ entrant: owner, count }] = winners as [Written];
      const names = new Set(winners.map(({ entrant }) => entrant));
      const losers = onePerEntrant(copies.map(({ loss }) => loss).filter(({ entrant }) => !names.has(entrant)));
      // Nobody comes upon the win of a level that they never saw, so only the winners can make it common.
      if (!losers[0] || !isSharedByFew([...winners, losers[0]], entrants)) continue;
      const steps = counted(count, "step");
      const explain =
        (why: string) =>
        ({ entrant, path }: Source) => ({ entrant, path, why });
      yield [
        ...winners.map(
          explain(`It wins this entrant's own level in ${steps}, and its moves are in another's losing file.`),
        ),
        ...losers.map(
          explain(`It loses on this entrant's own level, but holds the win of ${quote(owner)}, of ${steps}.`),
        ),
      ];
    }
  }

  /** Losses that begin with a win, which takes one look-up for each. */
  *#verbatim(wins: readonly Written[], losses: readonly Written[], least: number) {
    const openingOf = (run: Written) => namesIn(run, least).join("\n");
    const byOpening = groupBy(losses.length > 0 ? wins : [], openingOf);
    for (const loss of losses) {
      for (const win of byOpening.get(openingOf(loss)) ?? []) if (loss.text.startsWith(win.text)) yield { win, loss };
    }
  }

  /** Losses that take a winner's route on the winner's level. Only that level can tell which moves are padding. */
  *#padded(losses: readonly Written[], least: number) {
    let workLeft = WORK_FOR_TRIALS;
    const kept = this.#wins.filter(({ level, count }) => level && count >= least);
    for (const wins of groupBy(kept, ({ level }) => level?.moveNames?.join("\n")).values()) {
      const movesOf = (run: Written) => unpackMoves(wins[0]?.level as Level, [namesIn(run)]).list as unknown[];
      if (workLeft <= 0) return;
      const trials = losses
        .map((loss) => ({ loss, moves: movesOf(loss) }))
        .filter(({ moves }) => !moves.includes(undefined));
      workLeft -= losses.reduce((sum, { count }) => sum + count, 0);
      for (const win of wins) {
        const level = win.level as Level;
        const isCopy = ({ moves }: (typeof trials)[number]) => {
          if (workLeft <= 0) return false;
          const state = stateAfter(level, moves, Math.min(moves.length, win.count * MAX_STRETCH));
          workLeft -= WORK_TO_START + state.work;
          if (!level.verdict(state).won) return false;
          const search = level.search();
          const route = routeOf(level, search, moves);
          return route.moments.length >= least && route.id === routeOf(level, search, movesOf(win)).id;
        };
        for (const { loss } of (workLeft > 0 && attempt(level, () => trials.filter(isCopy))) || []) yield { win, loss };
      }
    }
  }
}
