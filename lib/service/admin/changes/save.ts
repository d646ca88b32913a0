import { randomUUID } from "node:crypto";
import { isSubmission } from "../../../challenge/folder/layout.js";
import { Refusal } from "../../intake/refusal.js";
import type { Dependencies } from "../../store/ports.js";
import { untilUnchanged } from "../../store/stored-challenge.js";
import { type Actor, earlierTry, type Losses, logLosses } from "../log.js";
import { applyChanges, storedEarlier } from "./apply.js";
import { checkChanges, type FileChange } from "./change.js";
import { withLock } from "./lock.js";
import { lossesBetween, type Sides } from "./preview.js";
import { checkValidity } from "./validity.js";

/** How long after the deadline for playing a save still waits for its losses. Listing and reading have no deadline. */
const GRACE_MS = 5_000;

/** Gives nothing if that fails or takes too long, since the change must be answered either way. */
function findLosses(deps: Dependencies, challenge: string, sides: Sides, deadline: number) {
  return new Promise<Losses | undefined>((resolve) => {
    const timer = setTimeout(() => resolve(undefined), Math.max(deadline + GRACE_MS - performance.now(), 0));
    untilUnchanged(() => lossesBetween(deps, challenge, sides, deadline))
      .then(resolve, () => resolve(undefined))
      .finally(() => clearTimeout(timer));
  });
}

/**
 * Checks and stores the changes, or those that an earlier try left undone. Given a deadline for playing, it also finds
 * who loses points. That is done after the writes, so that it covers every entry that arrived before them.
 */
export async function saveChanges(deps: Dependencies, asker: Actor, asked: readonly FileChange[], deadline?: number) {
  // A write without an idempotency key needs an id too, by which its line in the log is found again.
  const actor = { ...asker, id: asker.id ?? randomUUID() };
  const { store, challenge } = actor;
  const areEntries = asked.every(({ path }) => isSubmission(path));

  async function save(confirm?: () => void) {
    const earlier = await earlierTry(asker);
    const stored = earlier ? await storedEarlier(actor, asked) : new Map<string, string | undefined>();
    const filesWith = (etags = stored) =>
      asked.map(({ path }) => ({ path, etag: etags.get(path) ?? stored.get(path) }));
    if (earlier?.outcome === "done") return { files: filesWith(), problems: [], losses: earlier.losses };
    const left = asked.filter(({ path }) => !stored.has(path));
    const changes = await checkChanges(store, challenge, left);
    if (changes.some(({ expected }) => expected === undefined))
      throw new Refusal(
        "no-precondition",
        'Say which version you mean: "If-Match" with the file\'s ETag, or "If-None-Match: *" for a new file.',
      );
    const problems = await checkValidity(deps, challenge, changes);
    const compare = (sides: Sides) =>
      deadline === undefined || stored.size > 0 ? undefined : findLosses(deps, challenge, sides, deadline);
    // A replaced zip may be too large to keep in memory, so uploads are compared just before they are written.
    const foreseen = areEntries ? await compare({ after: changes }) : undefined;
    confirm?.();
    const { etags, before } = await applyChanges(deps, actor, changes);
    const losses = areEntries ? foreseen : await compare({ before });
    if (losses) await logLosses(actor, losses).catch(() => undefined);
    return { files: filesWith(etags), problems, losses };
  }

  if (areEntries) return save();
  return withLock(store, challenge, save).catch(async (error) => {
    // An earlier try that was cut off holds the lock until its lease ends.
    const earlier = error instanceof Refusal && error.code === "busy" && (await earlierTry(asker));
    if (!earlier) throw error;
    if (earlier.outcome === "done") return save();
    throw new Refusal("busy", "A change is still under way, and an earlier try may have stored this one. Try again.");
  });
}
