import type { Reading } from "../engine/judge.js";
import { PluginError, unlessPluginFails } from "../engine/plugins/calls.js";
import type { Run } from "../engine/run.js";
import type { Reviews } from "./replay-data.js";

/** Of the runs at these indexes. A search may meet a plug-in's mistake that no run did, and the page then does without. */
export function reviewsOf(reading: Reading, runs: readonly Run[], indexes: number[]): Reviews | undefined {
  const reviews = unlessPluginFails(() => indexes.map((index) => [index, reading.review(index, runs[index] as Run)]));
  return reviews instanceof PluginError || reviews.length === 0 ? undefined : Object.fromEntries(reviews);
}
