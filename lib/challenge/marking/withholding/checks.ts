// A grade that depends on something unknown is kept out of every gradebook until the organiser settles it. Each check
// looks at one marked entrant for one kind of unknown, and yields a reason if that could change their grade.
import { ambiguousLevels, unclearPrograms, unmatchedFiles, unreadableArchives } from "./files.js";
import {
  ambiguousIds,
  duplicateEntrants,
  mergedEntrants,
  otherDraws,
  spacesInName,
  unknownSenders,
} from "./identity.js";
import { disqualification, misaddressedRules, tooManySubmissions, unknownTimes, unlistedExtension } from "./rules.js";
import {
  brokenLevels,
  failedEntries,
  runsSplitOverLines,
  triedSecrets,
  unknownProgress,
  unscoredRivals,
  unsettledLeaders,
} from "./scoring.js";
import type { MarkedEntrant, WithholdReason } from "./shared.js";

/** The checks, in the order in which their reasons are shown. */
const CHECKS = [
  disqualification,
  brokenLevels,
  failedEntries,
  unknownSenders,
  tooManySubmissions,
  unlistedExtension,
  ambiguousIds,
  unreadableArchives,
  mergedEntrants,
  duplicateEntrants,
  otherDraws,
  spacesInName,
  misaddressedRules,
  unknownTimes,
  unknownProgress,
  runsSplitOverLines,
  triedSecrets,
  unmatchedFiles,
  ambiguousLevels,
  unclearPrograms,
  unsettledLeaders,
  unscoredRivals,
];

export const reasonsToWithhold = (marked: MarkedEntrant): WithholdReason[] =>
  CHECKS.flatMap((check) => [...check(marked)]);
