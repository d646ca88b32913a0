import { isSubmission } from "../../../challenge/folder/layout.js";
import { Refusal } from "../../intake/refusal.js";
import type { Dependencies } from "../../store/ports.js";
import { untilUnchanged } from "../../store/stored-challenge.js";
import { type Actor, earlierTry } from "../log.js";
import { applyChanges, storedEarlier } from "./apply.js";
import { checkChanges, type FileChange } from "./change.js";
import { withLock } from "./lock.js";
import type { OverlaidFile } from "./overlay.js";
import { lossesBetween, type Sides } from "./preview.js";
import { checkValidity } from "./validity.js";

/**
 * Checks and stores the changes, or those that an earlier try left undone. Given a deadline for playing, it also finds
 * who loses points. That is done after the writes, so that it covers every entry that arrived before them.
 */
export async function saveChanges(deps: Dependencies, actor: Actor, asked: readonly FileChange[], deadline?: number) {
  const { store, challenge } = actor;
  const areEntries = asked.every(({ path }) => isSubmission(path));

  async function lossFinder(changes: readonly FileChange[]) {
    if (deadline === undefined || changes.length === 0) return undefined;
    // The change stands even if this fails, and the answer then has no losses.
    const compare = (sides: Sides) =>
      untilUnchanged(() => lossesBetween(deps, challenge, sides, deadline)).catch(() => undefined);
    if (!areEntries) return (before: OverlaidFile[]) => compare({ before });
    // A replaced zip may be too large to keep in memory, so uploads are compared just before they are written.
    const losses = await compare({ after: changes });
    return async () => losses;
  }

  async function save(confirm?: () => void) {
    const earlier = await earlierTry(actor);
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
    const findLosses = stored.size === 0 ? await lossFinder(changes) : undefined;
    confirm?.();
    const { etags, losses } = await applyChanges(deps, actor, changes, findLosses);
    return { files: filesWith(etags), problems, losses };
  }
  return areEntries ? save() : withLock(store, challenge, save);
}
