import pMap from "p-map";
import type { Challenge } from "../../challenge/challenge.js";
import type { Entry } from "../../challenge/entries/inventory.js";
import { type Graded, scoreEntry } from "../../challenge/grade.js";
import { summarise } from "../../challenge/marking/summary.js";
import { MIB } from "../../text/limits.js";

/** How long a request may spend playing. API Gateway waits 29 s, and the last entry that is begun may take 10 s. */
export const PLAYING_MS = 15_000;

const SMALL_FILES_AT_ONCE = 32;

/** Plays entries until `performance.now()` passes the deadline, and returns the others. It runs no program. */
export async function playUntil(
  challenge: Challenge,
  entries: readonly Entry[],
  deadline: number,
  onGraded: (graded: Graded) => unknown,
): Promise<Entry[]> {
  const withProgress = await challenge.needsProgress();
  const left = new Set(entries);
  const isLate = () => performance.now() > deadline;
  const play = async (entry: Entry) => {
    if (isLate()) return;
    const level = await challenge.levelOf(entry);
    const content = !level.program && (await challenge.read(entry));
    if (isLate() || !content) return;
    const scored = scoreEntry(entry, content, level, withProgress);
    if ("reason" in scored) return;
    onGraded({ entry, summary: summarise(scored), ...scored });
    left.delete(entry);
  };
  // A file in a zip may unpack to any size.
  const isSmall = ({ path, file }: Entry) => path === file.path && file.size <= MIB;
  await pMap(entries.filter(isSmall), play, { concurrency: SMALL_FILES_AT_ONCE });
  for (const entry of entries) if (!isSmall(entry)) await play(entry);
  return [...left];
}
