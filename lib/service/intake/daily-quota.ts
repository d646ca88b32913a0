import { counted } from "../../text/wording.js";
import { type Attempt, readAttempt } from "./attempts.js";
import { Refusal } from "./refusal.js";
import { timeText, type Visit } from "./visit.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** When an entrant whose `attempts` at a level use up the day's quota may enter again. Otherwise nothing. */
export async function nextAttemptAt(visit: Visit, level: string, attempts: Attempt[]): Promise<number | undefined> {
  const { maxAttemptsPerDay, levels } = visit.config;
  if (maxAttemptsPerDay === undefined || levels.get(level)?.practice) return undefined;
  // Attempts are numbered in the order of their coming, so this one is the first to leave the day.
  const earliest = attempts.at(-maxAttemptsPerDay);
  const envelope = earliest && (await readAttempt(visit.challenge, earliest));
  const time = envelope && Date.parse(envelope.receivedAt) + DAY_MS;
  return time !== undefined && time > visit.now ? time : undefined;
}

export async function checkDailyQuota(visit: Visit, level: string, attempts: Attempt[]): Promise<void> {
  const time = await nextAttemptAt(visit, level, attempts);
  if (time === undefined) return;
  const rule = `This level takes ${counted(visit.config.maxAttemptsPerDay ?? 0, "attempt")} in any 24 hours.`;
  throw new Refusal("daily-limit", `${rule} You may enter again at ${timeText(time)}.`).retryAfter(time - visit.now);
}
