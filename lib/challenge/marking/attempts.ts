import { compareText } from "../../text/collections.js";
import type { Config } from "../config/config.js";
import { membersOf, type Sender } from "../entries/senders.js";
import { sortedNaturally } from "../folder/order.js";
import { type DrawResult, drawsOf } from "./summary.js";
import type { ScoredEntry } from "./tally.js";

/** Stands for an unknown time, and sorts after every ISO time. */
export const NO_TIME = "~";

/** A group has the extra attempts of the member who has the most. */
export const attemptsAllowed = (sender: Sender, { maxAttempts = Infinity, entrants }: Config): number =>
  maxAttempts + Math.max(...membersOf(sender).map((member) => entrants.get(member)?.extraAttempts ?? 0));

export const maxRunsOn = (level: string, { levels, maxRuns = Infinity }: Config): number =>
  levels.get(level)?.practice ? Infinity : maxRuns;

export const hasTooManyRuns = ({ level, summary }: ScoredEntry, config: Config): boolean =>
  !summary.draws && summary.runs > maxRunsOn(level, config);

/**
 * How an entry ended, as every list of entries shows it. A program wins only if it wins every draw that counts. Leave
 * `config` out where no rules apply.
 */
export function verdictOn(entry: ScoredEntry, config?: Config): { won: boolean; outcome: string; message: string } {
  if (config && hasTooManyRuns(entry, config))
    return { won: false, outcome: "too-many-runs", message: "The file holds too many runs." };
  const { status, outcome = status, message, wins, draws } = entry.summary;
  return { won: wins >= (draws?.length ?? 1), outcome, message };
}

export const isWin = (entry: ScoredEntry, config: Config): boolean => verdictOn(entry, config).won;

/** The draws whose wins count. */
export const winsOf = (entry: ScoredEntry, config: Config): DrawResult[] =>
  hasTooManyRuns(entry, config) ? [] : drawsOf(entry.summary).filter(({ won }) => won);

/** When an entry arrived: the time of the API's receipt, or else the time that its download gives. */
export const timeOfEntry = ({ summary, sender }: ScoredEntry): string | undefined =>
  summary.receivedAt ?? sender.sentAt;

/** Orders attempts by time of receipt, then by the LMS's upload number, then by path. */
export function inOrderOfArrival(attempts: readonly ScoredEntry[]): readonly ScoredEntry[] {
  if (attempts.length < 2) return attempts;
  const attachmentOf = ({ sender }: ScoredEntry) => sender.attachment ?? Number.MAX_VALUE;
  return sortedNaturally(attempts, ({ path }) => path).sort(
    (a, b) =>
      compareText(a.summary.receivedAt ?? NO_TIME, b.summary.receivedAt ?? NO_TIME) ||
      attachmentOf(a) - attachmentOf(b),
  );
}
