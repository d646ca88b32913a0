import type { Samples } from "./estimates.js";

const MAX_CLUSTERS = 16_384;
/** Seven hexadecimal digits make a small integer, which is the quickest key of a map. */
const KEY_DIGITS = 7;

/** More than a block of lines usually holds, so that a thread need only list its results. */
const MAX_PENDING = 4096;

/** Flat lists are the quickest to send between threads. */
export interface LevelCountsData {
  isPooled: boolean;
  /** Each cluster's key, pairs and wins in turn. */
  counts: number[];
  /** A number for each pair that is in no cluster yet: twice its level's key, plus 1 for a win. */
  pending: number[];
}

/**
 * Counts the pairs and wins on each level, in bounded memory. Once there are too many levels, they are pooled by their
 * hashes into a fixed number of clusters. A level is never split, so the clusters still show the variance between levels.
 */
export class LevelCounts {
  #isPooled = false;
  #clusters?: Map<number, Samples>;
  #pending: number[] = [];

  count(settingsHash: string, won: number): void {
    if (this.#pending.push(2 * Number.parseInt(settingsHash.slice(-KEY_DIGITS), 16) + won) > MAX_PENDING) this.#flush();
  }

  add({ isPooled, counts, pending }: LevelCountsData): void {
    if (isPooled && !this.#isPooled) this.#pool();
    for (let at = 0; at < counts.length; at += 3)
      this.#addTo(counts[at] as number, counts[at + 1] as number, counts[at + 2] as number);
    if (this.#pending.push(...pending) > MAX_PENDING) this.#flush();
  }

  /** In the order of their keys, so that sums over them do not depend on how the lines were divided. */
  clusters(): Samples[] {
    this.#flush();
    return [...(this.#clusters ?? [])].sort(([a], [b]) => a - b).map(([, cluster]) => cluster);
  }

  get data(): LevelCountsData {
    const counts: number[] = [];
    for (const [key, { pairs, won }] of this.#clusters ?? []) counts.push(key, pairs, won);
    return { isPooled: this.#isPooled, counts, pending: this.#pending };
  }

  #flush(): void {
    for (const result of this.#pending) this.#addTo(result >> 1, 1, result & 1);
    this.#pending = [];
  }

  #addTo(level: number, pairs: number, won: number): void {
    const key = this.#isPooled ? level % MAX_CLUSTERS : level;
    this.#clusters ??= new Map();
    const cluster = this.#clusters.get(key);
    if (cluster) {
      cluster.pairs += pairs;
      cluster.won += won;
    } else if (this.#clusters.set(key, { pairs, won }).size > MAX_CLUSTERS) this.#pool();
  }

  #pool(): void {
    const levels = this.#clusters ?? [];
    this.#isPooled = true;
    this.#clusters = new Map();
    for (const [key, { pairs, won }] of levels) this.#addTo(key, pairs, won);
  }
}
