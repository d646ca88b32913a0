// Whether an entrant may enter now. The brief shows the same answer that an entry would get.
import { envelopePath } from "../../challenge/entries/envelope.js";
import type { OpenLevel } from "../../challenge/levels/levels.js";
import { counted } from "../../text/wording.js";
import type { Attempt } from "./attempts.js";
import { dailyRefusal, nextAttemptAt, storageRefusal } from "./quotas.js";
import { Refusal } from "./refusal.js";
import { type RequestContext, timeText } from "./request-context.js";

export function banOf({ config }: RequestContext, entrant: string): Refusal | undefined {
  if (config.entrants.get(entrant)?.status !== "disqualified") return undefined;
  return new Refusal("disqualified", "You have been disqualified from this challenge. Ask the organiser.");
}

function closingOf(context: RequestContext, entrant: string): Refusal | undefined {
  const deadline = context.deadlineOf(entrant);
  if (context.now <= (deadline ?? Infinity)) return undefined;
  return new Refusal("not-open", `Entries closed at ${timeText(deadline)}.`);
}

function levelRefusal(context: RequestContext, entrant: string, level: OpenLevel, used: number): Refusal | undefined {
  const obstacle = context.obstacleOf(level);
  if (obstacle) return obstacle;
  if (context.challenge.placer.place(envelopePath(entrant, level.id, 1)).level !== level.id)
    return new Refusal("not-ready", "This level's name cannot be that of a folder. Ask the organiser to rename it.");
  const maxAttempts = context.maxAttemptsOn(level.id, entrant);
  if (used < maxAttempts) return undefined;
  return new Refusal("no-attempts-left", `You have used this level's ${counted(maxAttempts, "attempt")}.`);
}

/** The refusal that any entry on a level would get now. `everyAttempt` holds the entrant's attempts on all levels. */
export async function admissionOf(
  context: RequestContext,
  entrant: string,
  level: OpenLevel,
  everyAttempt: Attempt[],
): Promise<{ refusal?: Refusal; nextAttemptAt?: number }> {
  const attempts = everyAttempt.filter((each) => each.level === level.id);
  const refusal =
    banOf(context, entrant) ??
    closingOf(context, entrant) ??
    levelRefusal(context, entrant, level, attempts.length) ??
    storageRefusal(everyAttempt);
  const time = refusal ? undefined : await nextAttemptAt(context, level.id, attempts);
  return time === undefined ? { refusal } : { refusal: dailyRefusal(context, entrant, time), nextAttemptAt: time };
}
