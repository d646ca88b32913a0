import type { Config } from "../../lib/challenge/config/config.js";
import type { Tally } from "../../lib/challenge/marking/tally.js";
import { readTimes, withTimes } from "../../lib/lms/times.js";
import { Problems } from "../../lib/text/problems.js";
import { EXIT, Failure } from "../failure.js";
import { showProblems } from "../terminal/output.js";
import { readTableArgument } from "./local-files.js";

/** The table of times named on the command line. */
export async function openTimesArgument(location: string, config: Config) {
  const problems = new Problems(location);
  const times = readTimes(await readTableArgument(location), config, problems);
  showProblems(problems.list());
  if (!times) throw new Failure("Nothing was graded.", EXIT.invalid);
  return {
    timed(tally: Tally): Tally {
      const warnings = new Problems(location);
      const timed = withTimes(tally, times, warnings);
      showProblems(warnings.list());
      return timed;
    },
  };
}
