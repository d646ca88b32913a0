import { LRUCache } from "lru-cache";
import type { Game } from "../engine/game.js";
import { Judge } from "../engine/judge.js";
import { MIB } from "../text/limits.js";

const KEPT_BYTES = 24 * MIB;
/** An analysis takes far longer to make again than a level does. */
const KEPT_BYTES_WITH_ANALYSIS = 192 * MIB;

/**
 * Once there is no room, only one new level in so many is kept. Where no level comes twice, that spares the garbage
 * collector. Where more levels take turns than fit, some are still there when their turn comes.
 */
const ONE_KEPT_IN = 32;

/** The levels that were read lately, so that one which comes again is neither read nor analysed again. */
export class Judges {
  readonly #kept: LRUCache<string, Judge>;
  #last?: { key: string; judge: Judge };
  #passedOver = 0;

  constructor(
    private readonly games: readonly Game[],
    private readonly isAnalysing = false,
  ) {
    this.#kept = new LRUCache({ maxSize: isAnalysing ? KEPT_BYTES_WITH_ANALYSIS : KEPT_BYTES });
  }

  /** `name` stands for the settings, if they have one. The judge is good until the next call. */
  of(settings: Buffer, game: string | undefined, name?: string): Judge {
    const content = name === undefined ? settings.toString("latin1") : "";
    const key = game === undefined && name === undefined ? `:${content}` : JSON.stringify([game, name]) + content;
    if (this.#last?.key === key) return this.#last.judge;
    if (this.#last) this.#keep(this.#last);
    // A copy, as a view would keep its whole block in memory.
    const judge = this.#kept.get(key) ?? new Judge(Buffer.from(settings), this.games, game);
    this.#last = { key, judge };
    return judge;
  }

  /** A level is weighed after its use, when its analysis has been made. */
  #keep({ key, judge }: { key: string; judge: Judge }): void {
    const kept = this.#kept;
    const size = judge.bytes;
    const isFull = kept.calculatedSize + size > kept.maxSize;
    if (isFull && !this.isAnalysing && ++this.#passedOver % ONE_KEPT_IN !== 0) return;
    kept.delete(key);
    kept.set(key, judge, { size: Math.min(size, kept.maxSize / 2) });
  }
}
