import type { Config } from "../config/config.js";

/** Whether entrants may be shown a level's answer. It could be passed on, so that waits for the last extension of all. */
export function isAnswerPublic({ levels, closesAt, extensions }: Config, level: string, now: number): boolean {
  const deadlines = [closesAt ?? Infinity, ...extensions.values()];
  return Boolean(levels.get(level)?.practice) || deadlines.every((deadline) => now > deadline);
}
