// Grades that are withheld because a file was not played, or may have been played on the wrong level.
import { basename } from "node:path/posix";
import { isProgramName } from "../../../programs/names.js";
import { quote } from "../../../text/wording.js";
import { isEnvelopePath } from "../../entries/envelope.js";
import { isUnmatched } from "../../entries/inventory.js";
import { withoutNumbers } from "../../entries/program-files.js";
import { isZipName } from "../../folder/paths.js";
import { isWin } from "../attempts.js";
import type { ScoredEntry } from "../tally.js";
import {
  levelsAtStake,
  type MarkedEntrant,
  overrideOn,
  placeOrOverride,
  pointsOn,
  quotedFiles,
  quotedList,
  type WithholdReason,
} from "./shared.js";

const lacksPoints = ({ marks, config }: MarkedEntrant, id: string): boolean =>
  !marks.get(id)?.override && (marks.get(id)?.points ?? 0) < (config.levels.get(id)?.points ?? 0);

const isAnswered = ({ entries, marks }: MarkedEntrant, id: string): boolean =>
  marks.get(id)?.override !== undefined ||
  entries.some(({ level, summary }) => level === id && summary.status !== "invalid-moves");

/** An archive could not be unpacked, and the entrant lacks points on a level that it may answer. */
export function* unreadableArchives(marked: MarkedEntrant): Generator<WithholdReason> {
  const zips = marked.skipped.filter((file) => isUnmatched(file) && isZipName(file.path));
  const unreadable = marked.entries.filter(({ summary }) => summary.unreadable);
  if (zips.length + unreadable.length === 0) return;
  const mayHide = (id: string) => zips.length > 0 || unreadable.some(({ level }) => level === id);
  const levels = levelsAtStake(marked).filter((id) => lacksPoints(marked, id) && mayHide(id));
  if (levels.length === 0) return;
  yield {
    why: `${quotedFiles([...zips, ...unreadable])} could not be unpacked, and may hold a better answer.`,
    remedy: `Replace it by a file that opens, or ${overrideOn(marked, levels)}.`,
  };
}

/**
 * A file whose name fits no level would earn more on one. An entry for a removed level is suspected only if it wins.
 */
function* misnamedAnswers(marked: MarkedEntrant): Generator<WithholdReason> {
  for (const { path, sender, trials } of marked.skipped) {
    if (!sender || !trials) continue;
    const isForRemovedLevel = isEnvelopePath(path);
    const levels = trials.flatMap(({ level, summary }) => {
      const entry = { path, sender, level, summary };
      if (!levelsAtStake(marked).includes(level) || (isForRemovedLevel && !isWin(entry, marked.config))) return [];
      return marked.pointsIf(level, [entry]) > pointsOn(marked, level) ? level : [];
    });
    if (levels.length === 0) continue;
    const earns = `would earn more on ${quotedList(levels, "or")}`;
    const gone = path.split("/")[2] ?? "";
    yield isForRemovedLevel
      ? {
          why: `An entry for the level ${quote(gone)}, which is gone, ${earns}.`,
          remedy: `If that is the same level, run "movejudge push" with --rename ${gone}=${levels[0]}. If not, delete ${path}.`,
        }
      : {
          why: `${quotedFiles([{ path }])} was not played, but ${earns}.`,
          remedy: placeOrOverride(marked, levels),
        };
  }
}

/** A file was not played, and a level has no answer or would have a better one in that file. */
export function* unmatchedFiles(marked: MarkedEntrant): Generator<WithholdReason> {
  const unmatched = marked.skipped.filter((file) => isUnmatched(file) && !isZipName(file.path));
  const { programs } = marked.config;
  // Where programs are taken, a stray script is a program or a module, and no answer to a level that takes moves.
  const mayAnswer = (id: string) =>
    unmatched.some(({ path }) => programs.size === 0 || programs.has(id) || !isProgramName(path));
  const missing =
    unmatched.length > 0 ? levelsAtStake(marked).filter((id) => mayAnswer(id) && !isAnswered(marked, id)) : [];
  if (missing.length === 0) return yield* misnamedAnswers(marked);
  yield {
    why: `${quotedFiles(unmatched, "or")} was not played, and may be the missing answer to ${quotedList(missing, "or")}.`,
    remedy: placeOrOverride(marked, missing),
  };
}

/**
 * The other levels that an entry may answer. None is left if they all have answers and it is the only file for its own.
 */
function otherPossibleLevels(marked: MarkedEntrant, entry: ScoredEntry): string[] {
  const { guess, level, summary } = entry;
  if (!guess || (guess.isByNumber && summary.wins > 0)) return [];
  const isSpare = marked.entries.some((other) => other !== entry && other.level === level);
  return guess.otherLevels.filter(
    (id) => !isAnswered(marked, id) || (isSpare && (lacksPoints(marked, id) || lacksPoints(marked, level))),
  );
}

/** A file's name fits several levels, as "maze-1.txt" may be a second upload of "maze.txt". */
export function* ambiguousLevels(marked: MarkedEntrant): Generator<WithholdReason> {
  for (const entry of marked.entries) {
    const others = otherPossibleLevels(marked, entry);
    if (others.length === 0) continue;
    const played = `${quotedFiles([entry])} was played on ${quote(entry.level)}`;
    yield {
      why: `${played}, but its number may or may not be that of a second copy, so it may answer ${quotedList(others, "or")}.`,
      remedy: placeOrOverride(marked, [entry.level, ...others]),
    };
  }
}

/** Without a main file, each of an entrant's scripts is an attempt, and the last may be a module of the real program. */
export function* unclearPrograms(marked: MarkedEntrant): Generator<WithholdReason> {
  if (marked.config.count !== "last") return;
  for (const id of levelsAtStake(marked)) {
    const files = marked.entries.filter(({ level, summary }) => level === id && summary.draws && !summary.receivedAt);
    const last = files.find(({ path }) => path === marked.marks.get(id)?.entry);
    if (!last) continue;
    const nameOf = (entry: ScoredEntry) => withoutNumbers(basename(entry.path));
    const isBetter = (entry: ScoredEntry) => marked.pointsIf(id, [entry]) > pointsOn(marked, id);
    const better = files.filter((entry) => nameOf(entry) !== nameOf(last) && isBetter(entry));
    if (better.length === 0) continue;
    yield {
      why: `${quotedFiles([last])} counts as the last attempt, but may only be a module of ${quotedFiles(better, "or")}, which earns more.`,
      remedy: `Name the program under "answers", or ${overrideOn(marked, [id])}.`,
    };
  }
}
