import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Challenge } from "../../lib/challenge/challenge.js";
import type { Config } from "../../lib/challenge/config/config.js";
import { CopyFinder, similarCsv } from "../../lib/challenge/copies/finder.js";
import type { Inventory } from "../../lib/challenge/entries/inventory.js";
import { compareStandings } from "../../lib/challenge/exports/compare.js";
import { resultsOf } from "../../lib/challenge/exports/results.js";
import {
  FILLED_GRADEBOOK,
  OVERVIEW_PAGE,
  REPORT_JSON,
  REPORT_TEXT,
  RESULT_FILES,
  SIMILAR_TABLE,
} from "../../lib/challenge/folder/paths.js";
import { type Graded, gradeAll } from "../../lib/challenge/grade.js";
import { quickDisproofs } from "../../lib/challenge/marking/pars.js";
import type { Standings } from "../../lib/challenge/marking/standings.js";
import { reportJson, reportText } from "../../lib/engine/report/text.js";
import { Overview } from "../../lib/pages/overview.js";
import { printable } from "../../lib/text/wording.js";
import type { AgentOptions } from "../agent/agent-argument.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { BackgroundWriter } from "../files/background-writer.js";
import { localChallenge } from "../files/local-challenge.js";
import { OutputFolder } from "../files/output-folder.js";
import { webAssets } from "../files/package-files.js";
import { type GameOptions, gamesOf } from "../files/plugins.js";
import { say, showProblems } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";
import { sayChanges, sayCopies, saySummary, sayUnscored } from "../terminal/summary.js";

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

const reportsOf = (entries: { path: string }[]) =>
  entries.flatMap(({ path }) => [path + REPORT_TEXT, path + REPORT_JSON]);

function readOldStandings(folder: string): Standings {
  const location = join(folder, "standings.json");
  const text = readFileSync(location, "utf8");
  try {
    const { format, rows, levels }: Standings = JSON.parse(text);
    if (format === 1 && rows.every((row) => row.levels) && levels.every(Boolean)) return JSON.parse(text);
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new Failure(`${location} does not hold standings. Give --compare the --out folder of an earlier grading.`);
}

/** Before the work, so that a slip costs no time, and the old standings are not yet replaced. Each loads only if given. */
async function openArguments(options: GradeOptions, config: Config) {
  const { compare, gradebook, times, feedback, junit, out } = options;
  const given = <Opened>(location: string | undefined, open: (location: string) => Opened) =>
    location === undefined ? undefined : open(location);
  return {
    old: given(compare, readOldStandings),
    book: await given(gradebook, async (file) =>
      (await import("../files/gradebook-argument.js")).openGradebookArgument(file, config, options),
    ),
    times: await given(times, async (file) =>
      (await import("../files/times-argument.js")).openTimesArgument(file, config),
    ),
    feedback: await given(feedback, async (place) =>
      (await import("../files/feedback-argument.js")).openFeedbackArgument(place, out, config),
    ),
    junit: await given(junit, async (file) => (await import("../files/junit-argument.js")).openJunitArgument(file)),
  };
}

async function writeReports(
  challenge: Challenge,
  inventory: Inventory,
  output: OutputFolder,
  gatherers: { add(graded: Graded): void }[],
) {
  const bar = progressBar("Grading");
  const writer = new BackgroundWriter();
  bar.start(inventory.entries.length, 0);
  try {
    const tally = await gradeAll(challenge, inventory, (graded) => {
      const { entry, report } = graded;
      writer.add(output.locationOf(entry.path + REPORT_TEXT), reportText(report, challenge.games));
      writer.add(output.locationOf(entry.path + REPORT_JSON), reportJson(report));
      for (const gatherer of gatherers) gatherer.add(graded);
      bar.increment();
      return writer.keepUp();
    });
    await writer.finish();
    return tally;
  } finally {
    bar.stop();
    await writer.close();
  }
}

export async function grade(location: string, batches: string[], options: GradeOptions): Promise<ExitStatus> {
  if (options.gradebook === undefined && options.words !== undefined)
    throw new Failure("--words needs the worksheet, given with --gradebook.");
  if (options.gradebook === undefined && options.scale)
    throw new Failure("--scale needs the export that gives the maximum, given with --gradebook.");
  const [folder, games] = [localChallenge(location, batches, options), await gamesOf(options)];
  const agent =
    (options.agent ?? options.entrant ?? options.agentTimeout) === undefined
      ? undefined
      : (await import("../agent/agent-argument.js")).openAgentArgument(folder, games, options);
  const challenge = agent?.trial ?? new Challenge(folder, games);
  const levels = await challenge.openLevels();
  const { config, problems: configProblems } = await challenge.config();
  const ownProblems = [...configProblems, ...levels.flatMap((level) => level.problems)];
  const inFolder = (file: string) => join(location, file);
  if (!config) {
    showProblems(ownProblems, inFolder);
    throw new Failure("Nothing was graded.", EXIT.invalid);
  }
  const { old, book, times, feedback, junit } = await openArguments(options, config);

  const inventory = await challenge.inventory({ listedIds: book?.ids });
  const output = new OutputFolder(options.out);
  const lost = output.prepare([
    ...reportsOf(inventory.entries),
    ...(agent?.paths ?? []),
    ...RESULT_FILES,
    OVERVIEW_PAGE,
    SIMILAR_TABLE,
    ...(book ? [FILLED_GRADEBOOK] : []),
  ]);
  const overview = new Overview(levels);
  const finder = new CopyFinder(levels, config);
  const untimed = await writeReports(challenge, inventory, output, [overview, finder]);
  const tally = (times ?? book)?.timed(untimed) ?? untimed;
  output.drop(reportsOf(tally.failed));
  agent?.keep(output);
  const sure = resultsOf(tally, config, ownProblems);
  const filled = book?.fill(sure.ranking, sure.standings);
  const results = filled?.withheld.length ? resultsOf(tally, config, ownProblems, 0, filled.withheld) : sure;
  const { files, standings, status } = results;
  for (const name of RESULT_FILES) output.write(name, files[name]);
  const copies = finder.groups();
  output.write(SIMILAR_TABLE, similarCsv(copies));
  const problems = [...status.problems, ...quickDisproofs(levels, config, tally)];
  const shown = { standings, status: { ...status, problems: [...lost, ...problems] } };
  output.write(OVERVIEW_PAGE, overview.render(webAssets(), shown));
  if (filled) output.write(FILLED_GRADEBOOK, filled.text);

  showProblems(problems, inFolder);
  agent?.say();
  saySummary(tally, standings);
  sayUnscored(status.failed);
  sayCopies(copies);
  if (old) sayChanges(compareStandings(old, standings));
  if (!book && files["moodle.csv"])
    say("For team submissions, give --gradebook. In moodle.csv a team's id would pass for a student's.");
  filled?.say(join(options.out, FILLED_GRADEBOOK));
  junit?.write(standings, tally, config);
  await feedback?.write({ challenge, inventory, standings, scaledTo: book?.scaledTo });
  say(
    `The results are in ${printable(options.out)}. Open ${printable(join(options.out, OVERVIEW_PAGE))} to look through them.`,
  );
  if (status.failed.length > 0) return EXIT.failed;
  return status.problems.some(({ severity }) => severity === "error") ? EXIT.invalid : EXIT.done;
}
