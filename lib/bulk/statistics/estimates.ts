// The estimates of the summary, and their 95% intervals.
const Z_95 = 1.959964;

/**
 * Like Agresti and Coull's, each interval adds this many pseudo-observations, half at either extreme. It therefore
 * does not shrink to a point when a few real ones happen to agree.
 */
const PSEUDO_COUNT = Z_95 ** 2;

export interface Samples {
  pairs: number;
  won: number;
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/**
 * How many independent pairs would give a rate as precise as that of these clusters, within which pairs tend to win or
 * lose together. It is the number of pairs if each cluster has one. A lone cluster is no sample of clusters, so its rate
 * stands for that cluster alone.
 */
function effectiveSize(clusters: readonly Samples[], pairs: number, rate: number): number {
  if (clusters.length === 1) return pairs;
  let spread = 0;
  let squaredSizes = 0;
  let largest = 0;
  for (const cluster of clusters) {
    spread += (cluster.won - rate * cluster.pairs) ** 2;
    squaredSizes += cluster.pairs ** 2;
    largest = Math.max(largest, cluster.pairs);
  }
  const addedSpread = PSEUDO_COUNT * (largest / 2) ** 2;
  // The variance, as a share of what it would be if every cluster were wholly won or wholly lost.
  const share = (spread + addedSpread) / (rate * (1 - rate) * squaredSizes + addedSpread);
  return Math.min(pairs, pairs ** 2 / squaredSizes / share);
}

/** The win rate with Wilson's score interval, which stays valid for few pairs and for rates near 0 or 1. */
export function winRateOf(clusters: readonly Samples[]): Estimate {
  const pairs = clusters.reduce((sum, cluster) => sum + cluster.pairs, 0);
  const rate = clusters.reduce((sum, cluster) => sum + cluster.won, 0) / pairs;
  const size = effectiveSize(clusters, pairs, rate);
  const centre = (size * rate + PSEUDO_COUNT / 2) / (size + PSEUDO_COUNT);
  const margin = (Z_95 * Math.sqrt(size * rate * (1 - rate) + PSEUDO_COUNT / 4)) / (size + PSEUDO_COUNT);
  return { value: rate, low: centre - margin, high: centre + margin };
}

/** The mean of paired differences, each from -1 to 1. */
export function meanDifferenceOf(differences: readonly number[]): Estimate {
  const sum = differences.reduce((total, difference) => total + difference, 0);
  const squares = differences.reduce((total, difference) => total + difference ** 2, 0);
  const size = differences.length + PSEUDO_COUNT;
  const centre = sum / size;
  const margin = Z_95 * Math.sqrt(((squares + PSEUDO_COUNT) / size - centre ** 2) / size);
  return { value: sum / differences.length, low: Math.max(-1, centre - margin), high: Math.min(1, centre + margin) };
}

/** The chance that `k` of a task's samples, drawn without replacement, hold a win. It needs at least `k` samples. */
export function passAt(k: number, { pairs, won }: Samples): number {
  let allLose = 1;
  for (let drawn = 0; drawn < k && allLose > 0; drawn++) allLose *= (pairs - won - drawn) / (pairs - drawn);
  return 1 - allLose;
}
