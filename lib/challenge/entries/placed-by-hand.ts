import { hash } from "node:crypto";
import { groupBy } from "../../text/collections.js";
import type { Content } from "../../text/content.js";
import { sortedNaturally } from "../folder/order.js";
import type { Entry, Inventory, Unplaced } from "./inventory.js";
import { membersOf, type Sender } from "./senders.js";

/**
 * Lets an organiser's copy count in place of its original. A download cannot be edited, so an organiser settles a badly
 * named file by copying it into the entrant's folder.
 */
export async function withCopiesCounted(
  found: (Entry | Unplaced)[],
  read: (submitted: Pick<Entry, "path" | "file">) => Promise<Content | undefined>,
): Promise<Inventory> {
  const entries = found.filter((each) => each.level !== undefined);
  const skipped = found.filter((each) => each.level === undefined);
  const unclear = [...entries.filter(({ guess }) => guess), ...skipped].filter(({ sender }) => sender?.lms);
  const byHand = groupBy(
    unclear.length > 0 ? entries.filter(({ sender }) => !sender.lms) : [],
    ({ sender }) => sender.entrant,
  );
  const digestOf = async ({ path, file }: Entry | Unplaced) => {
    const content = file.error ? undefined : await read({ path, file });
    return content instanceof Uint8Array ? hash("sha256", content) : undefined;
  };
  const copies = new Map<Entry | Unplaced, Entry>();
  const originals = new Map<Entry, Sender>();
  for (const original of unclear) {
    const sender = original.sender as Sender;
    const candidates = sortedNaturally(
      membersOf(sender).flatMap((member) => byHand.get(member) ?? []),
      ({ path }) => path,
    );
    const digest = candidates.length > 0 && (await digestOf(original));
    for (const copy of digest ? candidates : []) {
      if ((await digestOf(copy)) !== digest) continue;
      if (!copies.has(original)) copies.set(original, copy);
      originals.set(copy, sender);
    }
  }
  const settle = (entry: Entry): Entry => {
    if (copies.has(entry)) return { ...entry, guess: undefined, isCopied: true };
    // A copy is as late as the file that it stands for, and counts for the same group.
    const original = originals.get(entry);
    if (original?.group) return { ...entry, sender: original };
    return original ? { ...entry, sender: { ...entry.sender, late: original.late, sentAt: original.sentAt } } : entry;
  };
  return {
    entries: entries.map(settle),
    skipped: skipped.map((original) => {
      const { file: _, ...rest } = original;
      return copies.has(original)
        ? {
            path: rest.path,
            reason: `Its copy at ${copies.get(original)?.path} is graded instead.`,
            isGradedElsewhere: true,
          }
        : rest;
    }),
  };
}
