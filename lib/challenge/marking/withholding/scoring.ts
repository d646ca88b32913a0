// Grades that are withheld because scoring failed, or left open what an entry is worth.
import { bestWord } from "../../../engine/objective.js";
import { quote } from "../../../text/wording.js";
import { inOrderOfArrival } from "../attempts.js";
import { markLevel } from "../mark.js";
import { othersBest } from "../relative.js";
import { asOneRun, drawsOf, type Summary } from "../summary.js";
import type { ScoredEntry } from "../tally.js";
import {
  levelIdsOf,
  levelsAtStake,
  type MarkedEntrant,
  overrideOn,
  pointsOn,
  quotedFiles,
  quotedList,
  type WithholdReason,
} from "./shared.js";

export function* brokenLevels(marked: MarkedEntrant): Generator<WithholdReason> {
  if (marked.levels.length === 0) yield { why: "The challenge has no level.", remedy: "Add its settings." };
  const broken = marked.levels.flatMap(({ id, valid }) => (valid || !levelsAtStake(marked).includes(id) ? [] : id));
  if (broken.length > 0)
    yield { why: `${quotedList(broken, "and")} cannot be played.`, remedy: "Mend the level's settings." };
}

export function* failedEntries(marked: MarkedEntrant): Generator<WithholdReason> {
  const failed = marked.failed.filter(({ level }) => levelsAtStake(marked).includes(level));
  if (failed.length === 0) return;
  const names = quotedFiles(failed);
  const lack = failed.find(({ isServiceFault }) => isServiceFault)?.reason;
  yield !lack && failed.every(({ reason }) => reason)
    ? { why: `The game's plug-in failed on ${names}.`, remedy: "Mend the plug-in, and score again." }
    : { why: `${names} could not be scored, through no fault of theirs.`, remedy: lack ?? 'Run "movejudge rescore".' };
}

/**
 * Marks the entrant again with `change` applied, and gives the changed entries on the levels whose points then rise.
 */
function raisedBy(marked: MarkedEntrant, change: (entry: ScoredEntry) => ScoredEntry | undefined): ScoredEntry[] {
  const changed = marked.entries.filter(change);
  if (changed.length === 0) return [];
  const entries = marked.entries.map((entry) => change(entry) ?? entry);
  const raised = levelsAtStake(marked).filter((level) => marked.pointsIf(level, entries) > pointsOn(marked, level));
  return changed.filter(({ level }) => raised.includes(level));
}

/** A loss could earn partial credit, but its progress could not be measured. */
export function* unknownProgress(marked: MarkedEntrant): Generator<WithholdReason> {
  if (marked.config.partial === 0) return;
  const isUnknown = ({ summary }: ScoredEntry) =>
    summary.status === "scored" && drawsOf(summary).some(({ progress }) => progress === undefined);
  const atBest = (summary: Summary): Summary => ({
    ...summary,
    progress: 1,
    draws: summary.draws?.map((draw) => ({ ...draw, progress: draw.progress ?? 1 })),
  });
  const unknown = raisedBy(marked, (entry) =>
    isUnknown(entry) ? { ...entry, summary: atBest(entry.summary) } : undefined,
  );
  if (unknown.length === 0) return;
  yield {
    why: `The search could not tell how near ${quotedFiles(unknown)} came to a win.`,
    remedy: `Have the game's plug-in give "progress", or ${overrideOn(marked, levelIdsOf(unknown))}.`,
  };
}

/** A file's lines lose as separate runs, and would earn more as one. */
export function* runsSplitOverLines(marked: MarkedEntrant): Generator<WithholdReason> {
  const wrapped = raisedBy(
    marked,
    ({ summary, ...entry }) => summary.joined && { ...entry, summary: asOneRun(summary) },
  );
  if (wrapped.length === 0) return;
  yield {
    why: `Each line of ${quotedFiles(wrapped)} is played as a run, but the lines earn more as one run.`,
    remedy: `If that was meant, put it on one line in entries/${marked.entrant}/, or ${overrideOn(marked, levelIdsOf(wrapped))}.`,
  };
}

/** With no limit on them, a file's runs or an entrant's files can try every secret in turn, and one then wins at once. */
export function* triedSecrets(marked: MarkedEntrant): Generator<WithholdReason> {
  const { maxRuns, maxAttempts = 1, entrants } = marked.config;
  const allowedFiles = maxAttempts + (entrants.get(marked.entrant)?.extraAttempts ?? 0);
  for (const { id, hasView } of marked.levels) {
    const counted = hasView && marked.entries.find(({ path }) => path === marked.marks.get(id)?.entry);
    if (!counted || pointsOn(marked, id) === 0 || !levelsAtStake(marked).includes(id)) continue;
    // A guess that is written into a program fits one draw at most.
    if (drawsOf(counted.summary).length > 1) continue;
    const tries = `each another try at the secret of ${quote(id)}`;
    if (maxRuns === undefined && counted.summary.runs > 1)
      yield {
        why: `${quotedFiles([counted])} holds several runs, ${tries}.`,
        remedy: 'Set "maxRuns" in challenge.json to the number of tries that a file may hold.',
      };
    // The API limits its own entries, but nothing limits the files in a folder or a zip.
    const files = marked.entries.filter(
      ({ level, summary }) => level === id && summary.status === "scored" && !summary.receivedAt,
    );
    if (files.length <= allowedFiles || !files.includes(counted)) continue;
    if (marked.pointsIf(id, inOrderOfArrival(files).slice(-1)) < pointsOn(marked, id))
      yield {
        why: `There are ${files.length} files, ${tries}.`,
        remedy: `Set "count" to "last" or allow that many with "maxAttempts", or ${overrideOn(marked, [id])}.`,
      };
  }
}

/** Under relative scoring, another entrant's file may be a win that is good enough to lower this grade. */
export function* unsettledLeaders(marked: MarkedEntrant): Generator<WithholdReason> {
  for (const [level, leaders] of marked.possibleLeaders) {
    const leader = leaders.find(({ entrant }) => entrant !== marked.entrant);
    if (!leader || !levelsAtStake(marked).includes(level)) continue;
    const own = marked.entries.filter((entry) => entry.level === level);
    const objective = marked.levels.find(({ id }) => id === level)?.objective;
    const { mark } = markLevel(own, undefined, marked.config, othersBest(leaders, marked.entrant));
    if ((mark?.points ?? 0) >= pointsOn(marked, level)) continue;
    yield {
      why: `Another entrant's file, which does not count as it stands, may be the ${bestWord(objective)} win on ${quote(level)}.`,
      remedy: `If ${leader.path} is to count, put its moves on one line in entries/${leader.entrant}/${level}.txt. If not, give ${quote(leader.entrant)} an override on ${quote(level)} in challenge.json.`,
    };
  }
}

/** Under relative scoring, another entrant's entry that could not be scored may beat any of this entrant's wins. */
export function* unscoredRivals(marked: MarkedEntrant): Generator<WithholdReason> {
  for (const level of levelsAtStake(marked)) {
    const rival = marked.failedRivals.find((each) => each.level === level && each.sender.entrant !== marked.entrant);
    const hasWin = marked.entries.some((entry) => entry.level === level && entry.summary.wins > 0);
    if (!rival || !hasWin || pointsOn(marked, level) === 0) continue;
    yield {
      why: `Another entrant's entry could not be scored, and may be the best on ${quote(level)}.`,
      remedy: `Have ${rival.path} scored, or give ${quote(rival.sender.entrant)} an override on ${quote(level)} in challenge.json.`,
    };
  }
}
