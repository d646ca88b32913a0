import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../lib/challenge/config/config.js";
import type { Standings } from "../../lib/challenge/marking/standings.js";
import type { AgentOptions } from "../agent/agent-argument.js";
import { Failure } from "../failure.js";
import type { GameOptions } from "../files/judge-argument.js";

export interface GradeOptions extends GameOptions, AgentOptions {
  out: string;
  compare?: string;
  gradebook?: string;
  column?: string;
  words?: string;
  scale?: boolean;
  times?: string;
  feedback?: string;
  junit?: string;
}

function readOldStandings(folder: string): Standings {
  const location = join(folder, "standings.json");
  const text = readFileSync(location, "utf8");
  try {
    const standings: Standings = JSON.parse(text);
    const { format, rows, levels } = standings;
    if (format === 1 && rows.every((row) => row.levels) && levels.every(Boolean)) return standings;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new Failure(`${location} does not hold standings. Give --compare the --out folder of an earlier grading.`);
}

/**
 * Opens the files that the options name, before grading, so that a mistake costs no time and the old standings can
 * still be read. Each option's code is loaded only if it is given.
 */
export async function openArguments(options: GradeOptions, config: Config) {
  const { compare, gradebook, times, feedback, junit, out } = options;
  const given = <Opened>(location: string | undefined, open: (location: string) => Opened) =>
    location === undefined ? undefined : open(location);
  return {
    old: given(compare, readOldStandings),
    book: await given(gradebook, async (file) =>
      (await import("./gradebook-argument.js")).openGradebookArgument(file, config, options),
    ),
    times: await given(times, async (file) => (await import("./times-argument.js")).openTimesArgument(file, config)),
    feedback: await given(feedback, async (place) =>
      (await import("./feedback-argument.js")).openFeedbackArgument(place, out, config),
    ),
    junit: await given(junit, async (file) => (await import("./junit-argument.js")).openJunitArgument(file)),
  };
}
