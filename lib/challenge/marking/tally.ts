import { groupBy } from "../../text/collections.js";
import { misplacedDownloads } from "../entries/download-names.js";
import { isEnvelopePath } from "../entries/envelope.js";
import type { Inventory, Placed, Skipped } from "../entries/inventory.js";
import { forEachMember, type Sender } from "../entries/senders.js";
import type { LevelFacts } from "../levels/levels.js";
import type { Summary } from "./summary.js";

export interface ScoredEntry extends Placed {
  summary: Summary;
}

/** An entry that could not be scored because a plug-in or the service failed. */
export interface FailedEntry extends Placed {
  /** The plug-in's error, or what the service lacked. Without it, the service failed repeatedly and gave up. */
  reason?: string;
  isServiceFault?: boolean;
}

/** A challenge's levels and scored files. The results are made from this and `challenge.json` alone. */
export interface Tally extends Pick<Inventory, "hasOwnSettings"> {
  levels: LevelFacts[];
  entries: ScoredEntry[];
  skipped: Skipped[];
  failed: FailedEntry[];
}

/** The sender of each file, by entrant. A group's file is listed under each member. */
export function sendersByEntrant({ entries, skipped, failed }: Tally): Map<string, Sender[]> {
  const senders = forEachMember([...entries, ...skipped, ...failed]).flatMap(({ sender }) => sender ?? []);
  return groupBy(senders, ({ entrant }) => entrant);
}

export const misplacedIn = ({ entries, skipped, failed }: Tally): string[] =>
  misplacedDownloads([...entries, ...skipped, ...failed]);

/**
 * The part of a tally that was received before a time. A file without a receipt came from the organiser, and stays. An
 * envelope that was not scored has no known time, and is left out.
 */
export function receivedBefore(tally: Tally, time: number): Tally {
  if (time === Infinity) return tally;
  const { entries, skipped } = tally;
  return {
    ...tally,
    entries: entries.filter(({ summary: { receivedAt } }) => receivedAt === undefined || Date.parse(receivedAt) < time),
    skipped: skipped.filter(({ path }) => !isEnvelopePath(path)),
    failed: [],
  };
}
