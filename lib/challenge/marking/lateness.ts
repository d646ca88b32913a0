import type { Config } from "../config/config.js";
import type { Lateness } from "../config/readers.js";
import { DAY_MS, type TimeZone } from "../config/times.js";
import { membersOf, type Sender } from "../entries/senders.js";
import { timeOfEntry } from "./attempts.js";
import { EntrantDirectory, resolveNames } from "./names.js";
import { type ScoredEntry, sendersByEntrant, type Tally } from "./tally.js";

/** The fewest and the most days by which an entry may be late. They are equal when its time is known. */
export interface DaysLate {
  least: number;
  most: number;
}

export const exactly = (days: number): DaysLate => ({ least: days, most: days });

/** The due time of an entrant or a group: the latest of the challenge's own and the members' extensions. */
export const dueAtFor = (entrants: readonly string[], { dueAt }: Lateness, { extensions }: Config): number =>
  Math.max(dueAt, ...entrants.map((entrant) => extensions.get(entrant) ?? dueAt));

/** When entries close for an entrant, if they ever do. */
export const closesAtFor = (entrant: string, { closesAt, extensions }: Config): number | undefined =>
  closesAt === undefined ? undefined : Math.max(closesAt, extensions.get(entrant) ?? closesAt);

/** Counts the started days after the due time. In a time zone they are calendar days, even when the clocks change. */
function daysAfter(dueAt: number, time: number, zone: TimeZone | undefined): number {
  if (time <= dueAt) return 0;
  const clockChange = zone ? zone.offsetAt(time) - zone.offsetAt(dueAt) : 0;
  return Math.max(Math.ceil((time + clockChange - dueAt) / DAY_MS), 1);
}

export function daysLate(entry: ScoredEntry, config: Config): DaysLate {
  const { late, timeZone } = config;
  if (!late || config.levels.get(entry.level)?.practice) return exactly(0);
  const { sender, summary } = entry;
  const dueAt = dueAtFor(membersOf(sender), late, config);
  const time = timeOfEntry(entry);
  if (time !== undefined) {
    const [earliest, latest] = (!summary.receivedAt && sender.sentBetween) || [Date.parse(time), Date.parse(time)];
    return { least: daysAfter(dueAt, earliest, timeZone), most: daysAfter(dueAt, latest, timeZone) };
  }
  if (sender.late === false) return exactly(0);
  // Canvas knows nothing of an extension in challenge.json, so its LATE then proves nothing.
  if (!sender.late || dueAt > late.dueAt) return { least: 0, most: Infinity };
  return late.assumeDays === undefined ? { least: 1, most: Infinity } : exactly(late.assumeDays);
}

/** Whether Canvas marks a file late, and neither its time nor an extension in challenge.json says otherwise. */
export function isMarkedLate(sender: Sender, { late, extensions }: Config): boolean {
  if (!sender.late) return false;
  const dueAt = late?.dueAt ?? -Infinity;
  const deadline = Math.max(dueAt, ...membersOf(sender).map((member) => extensions.get(member) ?? dueAt));
  return sender.sentAt === undefined ? deadline === dueAt : Date.parse(sender.sentAt) > deadline;
}

export type LateTest = (file: ScoredEntry | { sender?: Sender }) => boolean;

/** Tells which of a tally's files are listed as late. `written` may name entrants by their labels. */
export function lateTest(tally: Tally, written: Config): LateTest {
  let config: Config | undefined;
  return (file) => {
    if (!file.sender || !(written.late || file.sender.late)) return false;
    config ??= resolveNames(written, new EntrantDirectory(sendersByEntrant(tally))).config;
    return isMarkedLate(file.sender, config) || ("summary" in file && daysLate(file, config).least > 0);
  };
}
