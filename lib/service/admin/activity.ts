import * as z from "zod";
import { isEnvelopePath } from "../../challenge/entries/envelope.js";
import type { Sender } from "../../challenge/entries/senders.js";
import { statusOf } from "../../challenge/exports/status.js";
import { verdictOn } from "../../challenge/marking/attempts.js";
import { markIn } from "../../challenge/marking/rows.js";
import { rank } from "../../challenge/marking/standings.js";
import { compareText } from "../../text/collections.js";
import { identityOf } from "../../text/identity.js";
import { scanChallenge } from "../standings/scan.js";
import type { StoredChallenge } from "../store/stored-challenge.js";
import { readSummaryCache } from "../store/summary-cache.js";

/** The states of a submitted file, in the order in which the activity lists them. */
export const STATES = ["failed", "pending", "scored", "skipped"] as const;

export const activeEntrySchema = z.object({
  path: z.string(),
  state: z.enum(STATES).describe("`skipped` is a file that answers no level"),
  isUploaded: z.boolean().describe("False for one that was made through the API"),
  entrant: z.string().optional(),
  name: z.string().optional(),
  level: z.string().optional(),
  receivedAt: z.string().optional(),
  outcome: z.string().optional(),
  isWin: z.boolean().optional(),
  steps: z.number().optional(),
  score: z.number().optional(),
  message: z.string().optional().describe("How it ended, or why it has no report"),
  points: z.number().optional().describe("What it earns if it counts"),
  counts: z.boolean().optional(),
});

export type ActiveEntry = z.infer<typeof activeEntrySchema>;

type File = { path: string; sender?: Sender; level?: string };

const lineOf = ({ path, sender, level }: File, state: ActiveEntry["state"]): ActiveEntry => ({
  path,
  state,
  isUploaded: !isEnvelopePath(path),
  entrant: sender?.entrant,
  name: sender?.name,
  level,
});

/**
 * Lists every submitted file, and counts their senders without the unranked ones. Scored files are newest first, and end
 * with the uploads, which have no time.
 */
export async function activityOf(challenge: StoredChallenge): Promise<{ all: ActiveEntry[]; entrants: number }> {
  const { tally, pending } = await scanChallenge(challenge, await readSummaryCache(challenge.store, challenge.name));
  const { config } = await challenge.config();
  const ranking = config ? rank(tally, config) : [];
  const earned = new Map(ranking.flatMap(({ earned }) => earned.map(([{ path }, points]) => [path, points] as const)));
  const counted = new Set(ranking.flatMap(({ row }) => tally.levels.map(({ id }) => markIn(row, id)?.entry)));
  const scored = tally.entries.map((entry): ActiveEntry => {
    const { receivedAt, steps, score } = entry.summary;
    const { won, outcome, message } = verdictOn(entry, tally.hasOwnSettings ? undefined : config);
    const result = { receivedAt, outcome, isWin: won, steps, score, message };
    return { ...lineOf(entry, "scored"), ...result, points: earned.get(entry.path), counts: counted.has(entry.path) };
  });
  const reasons = new Map(statusOf(tally, []).failed.map(({ path, reason }) => [path, reason]));
  const all = [
    ...tally.failed.map((entry) => ({ ...lineOf(entry, "failed"), message: reasons.get(entry.path) })),
    ...pending.map((entry) => lineOf(entry, "pending")),
    ...scored.sort((a, b) => compareText(b.receivedAt ?? "", a.receivedAt ?? "")),
    ...tally.skipped.map((file) => ({ ...lineOf(file, "skipped"), message: file.reason })),
  ];
  const senders = new Set(all.flatMap(({ entrant }) => (entrant ? identityOf(entrant) : [])));
  for (const { row } of ranking) if (row.rank === 0) senders.delete(identityOf(row.entrant));
  return { all, entrants: senders.size };
}
