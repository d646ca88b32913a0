import { LRUCache } from "lru-cache";
import type { Game } from "../engine/game.js";
import { Judge } from "../engine/judge.js";
import { MIB } from "../text/limits.js";

const KEPT_BYTES = 16 * MIB;
/** An analysis takes far longer to make again than a level does. */
const KEPT_BYTES_WITH_ANALYSIS = 192 * MIB;

/**
 * Keeping levels that never come again costs a fifth of the time, in collecting garbage. So far into a stretch of new
 * levels, only a few are kept now and then. One that does come again ends the stretch.
 */
const isWorthKeeping = (newInARow: number): boolean => newInARow <= 2_500 || newInARow % 5_000 < 10;

/** The levels that were read lately, so that one which comes again is neither read nor analysed again. */
export class Judges {
  readonly #kept: LRUCache<string, Judge>;
  #last?: { key: string; judge: Judge };
  #newInARow = 0;

  constructor(
    private readonly games: readonly Game[],
    private readonly isAnalysing = false,
  ) {
    this.#kept = new LRUCache({ maxSize: isAnalysing ? KEPT_BYTES_WITH_ANALYSIS : KEPT_BYTES });
  }

  /** `name` stands for the settings, if they have one. The judge is good until the next call. */
  of(settings: Buffer, game: string | undefined, name?: string): Judge {
    const content = name === undefined ? settings.toString("latin1") : "";
    // The ellipsis is not Latin-1, so no plain content is taken for such a key.
    const key = (game ?? name) === undefined ? content : `${JSON.stringify([game, name])}…${content}`;
    if (this.#last?.key === key) return this.#last.judge;
    if (this.#last) this.#keep(this.#last);
    const known = this.#kept.get(key);
    this.#newInARow = known ? 0 : this.#newInARow + 1;
    // A copy, as a view would keep its whole block in memory.
    this.#last = { key, judge: known ?? new Judge(Buffer.from(settings), this.games, game) };
    return this.#last.judge;
  }

  /** A level is weighed after its use, when its analysis has been made. */
  #keep({ key, judge }: { key: string; judge: Judge }): void {
    if (!isWorthKeeping(this.#newInARow) && !this.isAnalysing) return;
    const kept = this.#kept;
    kept.delete(key);
    kept.set(key, judge, { size: Math.min(judge.bytes, kept.maxSize / 2) });
  }
}
