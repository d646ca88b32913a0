// Grades that are withheld because it is not sure how a rule of `challenge.json` applies to the entrant.
import { listed, quote } from "../../../text/wording.js";
import { attemptsAllowed } from "../attempts.js";
import { daysLate, exactly } from "../lateness.js";
import { describeAmbiguousRule } from "../names.js";
import type { ScoredEntry } from "../tally.js";
import {
  levelIdsOf,
  levelsAtStake,
  type MarkedEntrant,
  overrideOn,
  pointsOn,
  quotedFiles,
  type WithholdReason,
} from "./shared.js";

export function* disqualification({ entrant, config }: MarkedEntrant): Generator<WithholdReason> {
  if (config.entrants.get(entrant)?.status !== "disqualified") return;
  yield { why: "They are disqualified.", remedy: 'Enter their grade by hand, or make their status "hidden".' };
}

/** An override, extension or status names nobody clearly, and may have been meant for this entrant. */
export function* misaddressedRules(marked: MarkedEntrant): Generator<WithholdReason> {
  for (const rule of marked.ambiguousRules) {
    const isLate = levelsAtStake(marked).some((level) => marked.marks.get(level)?.daysLate);
    const matters = rule.field === "extensions" ? isLate : levelsAtStake(marked).length > 0;
    if (!matters && rule.name !== marked.entrant) continue;
    yield {
      why: describeAmbiguousRule(rule),
      remedy: "Write the right id there. If it is somebody else's, give the entrant whom it resembles such a rule too.",
    };
  }
}

/** Gradescope's export holds only the active submission, which may have come after the last allowed attempt. */
export function* tooManySubmissions({ entrant, senders, config, marks }: MarkedEntrant): Generator<WithholdReason> {
  const sender = senders.find((each) => (each.submissions ?? 0) > attemptsAllowed(each, config));
  if (!sender || [...marks.values()].every(({ override, points }) => override || points === 0)) return;
  yield {
    why: `Gradescope has ${sender.submissions} submissions from them, of which ${attemptsAllowed(sender, config)} may count, and exports only the active one.`,
    remedy: `Give ${quote(entrant)} "extraAttempts" in challenge.json to count it, or an override.`,
  };
}

/**
 * A download has no due dates, so an extension shows only as a missing LATE from Canvas, or as a higher score than ours
 * on Gradescope.
 */
export function* unlistedExtension({ entrant, senders, config, marks }: MarkedEntrant): Generator<WithholdReason> {
  const earned = [...marks.values()];
  if (config.extensions.has(entrant) || !earned.some(({ daysLate, override }) => daysLate && !override)) return;
  const score = senders.find(({ exportedScore }) => exportedScore)?.exportedScore;
  const points = earned.reduce((sum, mark) => sum + mark.points, 0);
  const remedy = `Give ${quote(entrant)} their due time under "extensions" in challenge.json, or an override.`;
  if (score && score >= points + 0.005)
    yield {
      why: `The work counts as late, but has the higher score ${score} on Gradescope, which may have given an extension.`,
      remedy,
    };
  else if (senders.some(({ hasLaterDueDate }) => hasLaterDueDate))
    yield { why: "The work counts as late, but not in Canvas, which may have given an extension.", remedy };
}

/** An entry's time is not known exactly. The marks assume the fewest days late, and the most would lower them. */
export function* unknownTimes(marked: MarkedEntrant): Generator<WithholdReason> {
  const { config, entries } = marked;
  if (!config.late) return;
  const atWorst = (entry: ScoredEntry) => exactly(daysLate(entry, config).most);
  const unsure = entries.filter((entry) => daysLate(entry, config).least !== atWorst(entry).least);
  const isLowered = (level: string) => marked.pointsIf(level, entries, atWorst) < pointsOn(marked, level);
  const levels = levelIdsOf(unsure).filter((level) => levelsAtStake(marked).includes(level) && isLowered(level));
  const files = unsure.filter(({ level }) => levels.includes(level));
  const [first] = files;
  if (!first) return;
  const names = quotedFiles(files);
  const giveTime = 'Give the time to "grade --times"';
  const remedies = (...ways: string[]) => `${listed([...ways, overrideOn(marked, levels)], "or")}.`;
  if (first.sender.sentBetween && config.timeZone)
    yield {
      why: `${names} came in the hour when the clocks changed.`,
      remedy: remedies(`${giveTime} with its offset`),
    };
  else if (first.sender.sentBetween)
    yield {
      why: `The time of ${names} names no zone, and ${config.late.offset === undefined ? "the zone" : "an hour either way"} changes the grade.`,
      remedy: remedies('Set "timeZone" in challenge.json'),
    };
  else if (daysLate(first, config).least > 0)
    yield {
      why: `Canvas marks ${names} late, but not by how much.`,
      remedy: remedies(giveTime, 'set "late.assumeDays"'),
    };
  else if (first.sender.late)
    yield {
      why: `Canvas marks ${names} late, but it may have come within their extension.`,
      remedy: remedies(giveTime),
    };
  else yield { why: `It is not known when ${names} came.`, remedy: remedies(giveTime) };
}
