import type { Config } from "../../lib/challenge/config/config.js";
import type { Tally } from "../../lib/challenge/marking/tally.js";
import { readTimes, withTimes } from "../../lib/lms/times.js";
import { Problems } from "../../lib/text/problems.js";
import { openArgument } from "../files/file-arguments.js";
import { showProblems } from "../terminal/output.js";

/** The table of times named on the command line. */
export async function openTimesArgument(location: string, config: Config) {
  const times = await openArgument(location, "Nothing was graded.", (bytes, problems) =>
    readTimes(bytes, config, problems),
  );
  return {
    timed(tally: Tally): Tally {
      const warnings = new Problems(location);
      const timed = withTimes(tally, times, warnings);
      showProblems(warnings.list());
      return timed;
    },
  };
}
