// The limits on what one entrant can make the service store. They measure entries and never reports: a refusal costs no
// attempt, so refusing by a report's size would reveal hidden results for free.

import type { Config } from "../../challenge/config/config.js";
import { DAY_MS } from "../../challenge/config/times.js";
import { groupBy } from "../../text/collections.js";
import { MIB } from "../../text/limits.js";
import { counted } from "../../text/wording.js";
import { type Attempt, readAttempt } from "./attempts.js";
import { Refusal } from "./refusal.js";
import { type RequestContext, timeText } from "./request-context.js";

/** Runs are limited because each adds to both report files, however short it is. */
const MAX_RUNS = 1_000;
const MAX_STORED_BYTES = 64 * MIB;
/** Every entry is charged at least this size, which also limits the number of entries. */
const LEAST_ENTRY_BYTES = MIB / 32;

export function checkRuns(runs: number, { maxRuns = 0 }: Config): void {
  const most = Math.max(MAX_RUNS, maxRuns);
  if (runs <= most) return;
  const rule = `The file holds ${counted(runs, "run")}, but an entry sent here may hold ${counted(most, "run")}.`;
  throw new Refusal("too-large", `${rule} It was not played, and no attempt was used.`);
}

/**
 * The refusal of an entry that would exceed the entrant's storage, or without `envelope` that of even the smallest.
 * `attempts` are theirs on every level.
 */
export function storageRefusal(attempts: readonly Attempt[], envelope?: Uint8Array): Refusal | undefined {
  const sizes = [...attempts.map(({ file }) => file.size), envelope?.length ?? 0];
  if (sizes.reduce((sum, size) => sum + Math.max(size, LEAST_ENTRY_BYTES), 0) <= MAX_STORED_BYTES) return undefined;
  const limit = `${MAX_STORED_BYTES / MIB} MiB, or ${MAX_STORED_BYTES / LEAST_ENTRY_BYTES} small ones`;
  const cause = envelope ? "this one does not fit. No attempt was used" : "no more fit";
  return new Refusal(
    "too-large",
    `Your entries in this challenge may take ${limit}, and ${cause}. The organiser can upload your file for you.`,
  );
}

/** When the entrant may enter again, if their `attempts` at a level have used up the daily quota. */
export async function nextAttemptAt(
  context: RequestContext,
  level: string,
  attempts: Attempt[],
): Promise<number | undefined> {
  const { maxAttemptsPerDay, levels } = context.config;
  if (maxAttemptsPerDay === undefined || levels.get(level)?.practice) return undefined;
  // Within each folder, attempts are numbered in order of arrival.
  const folders = [...groupBy(attempts, ({ entrant }) => entrant).values()];
  const latest = folders.flatMap((own) => own.slice(-maxAttemptsPerDay));
  if (latest.length < maxAttemptsPerDay) return undefined;
  const read = folders.length === 1 ? latest.slice(0, 1) : latest;
  const envelopes = await Promise.all(read.map((attempt) => readAttempt(context.challenge, attempt)));
  const ends = envelopes.map((envelope) => (envelope ? Date.parse(envelope.receivedAt) + DAY_MS : 0));
  const time = ends.sort((a, b) => a - b)[latest.length - maxAttemptsPerDay];
  return time !== undefined && time > context.now ? time : undefined;
}

/** The refusal of an entry that comes before `time`, which is when the daily quota allows the next. */
export function dailyRefusal(context: RequestContext, entrant: string, time: number): Refusal {
  const rule = `This level takes ${counted(context.config.maxAttemptsPerDay ?? 0, "attempt")} in any 24 hours.`;
  const isTooLate = time > (context.deadlineOf(entrant) ?? Infinity);
  const next = isTooLate ? "Entries close before you may enter again." : `You may enter again at ${timeText(time)}.`;
  return new Refusal("daily-limit", `You have reached the daily limit. ${rule} ${next}`).retryAfter(time - context.now);
}
