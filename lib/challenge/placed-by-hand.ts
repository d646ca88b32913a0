import { hash } from "node:crypto";
import { groupBy } from "../input/collections.js";
import type { Content } from "../report/judge.js";
import type { ChallengeFile } from "./files.js";
import type { Entry, Inventory, Skipped } from "./inventory.js";
import { sortedNaturally } from "./order.js";

/** Reads a file, or a file in a zip. Nothing for one that the zip cannot give. */
export type ReadSubmitted = (submitted: { path: string; file: ChallengeFile }) => Promise<Content | undefined>;

type Passed = Skipped & { file: ChallengeFile };

/** A download cannot be edited, so an organiser settles an unclear file by copying it into the entrant's folder. */
export async function withCopiesCounted(
  { entries, skipped }: { entries: Entry[]; skipped: Passed[] },
  read: ReadSubmitted,
): Promise<Inventory> {
  const unclear = [...entries.filter(({ guess }) => guess), ...skipped].filter(({ sender }) => sender?.lms);
  const byHand = groupBy(
    unclear.length > 0 ? entries.filter(({ sender }) => !sender.lms) : [],
    ({ sender }) => sender.entrant,
  );
  const digestOf = async ({ path, file }: Entry | Passed) => {
    const content = file.fault ? undefined : await read({ path, file });
    return content instanceof Uint8Array ? hash("sha256", content) : undefined;
  };
  const copies = new Map<Entry | Passed, string>();
  for (const original of unclear) {
    const candidates = sortedNaturally(byHand.get(original.sender?.entrant ?? "") ?? [], ({ path }) => path);
    const digest = candidates.length > 0 && (await digestOf(original));
    for (const copy of digest ? candidates : []) {
      if (!copies.has(original) && (await digestOf(copy)) === digest) copies.set(original, copy.path);
    }
  }
  return {
    entries: entries.map((entry) => (copies.has(entry) ? { ...entry, guess: undefined, isCopied: true } : entry)),
    skipped: skipped.map((passed) => {
      const { file: _, ...rest } = passed;
      return copies.has(passed)
        ? { path: rest.path, reason: `Its copy at ${copies.get(passed)} is graded instead.` }
        : rest;
    }),
  };
}
