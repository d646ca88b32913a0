import { compareText } from "../../text/collections.js";
import { type Problem, withoutRepeats } from "../../text/problems.js";
import { sortedNaturally } from "../folder/order.js";
import type { Tally } from "../marking/tally.js";
import type { Withheld } from "../marking/withholding/shared.js";

export interface Explained {
  path: string;
  reason: string;
}

/** `status.json`: the files without a report and the withheld grades, each with its reason. */
export interface ChallengeStatus {
  format: 1;
  problems: Problem[];
  skipped: Explained[];
  failed: Explained[];
  /** The withheld grades, if there are any. */
  withheld?: Withheld[];
}

const FAILED = 'Scoring it failed several times, through no fault of the file. Run "movejudge rescore" to try again.';

/** The code of the problem that says that the service has too little memory to update the results. */
export const OUT_OF_MEMORY = "out-of-memory";

export const NO_LEVELS: Problem = {
  severity: "error",
  code: "no-levels",
  file: "settings.json",
  message: "There are no settings yet. Add settings.json, or a file in levels/ for each level.",
};

export function statusOf(tally: Tally, problems: readonly Problem[]): ChallengeStatus {
  const byPath = (items: Explained[]) =>
    sortedNaturally(
      items.sort((a, b) => compareText(a.reason, b.reason)),
      ({ path }) => path,
    );
  return {
    format: 1,
    problems: withoutRepeats([...(tally.levels.length === 0 && !tally.hasOwnSettings ? [NO_LEVELS] : []), ...problems]),
    skipped: byPath(tally.skipped.map(({ path, reason }) => ({ path, reason }))),
    failed: byPath(tally.failed.map(({ path, reason = FAILED }) => ({ path, reason }))),
  };
}
