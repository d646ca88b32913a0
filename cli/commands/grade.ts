import { join } from "node:path";
import { Challenge } from "../../lib/challenge/challenge.js";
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
import { reportJson, reportText } from "../../lib/engine/report/text.js";
import { Overview } from "../../lib/pages/overview.js";
import { printable } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { localChallenge } from "../files/local-challenge.js";
import { OutputFolder } from "../files/output-folder.js";
import { webAssets } from "../files/package-files.js";
import { gamesOf } from "../files/plugins.js";
import { type GradeOptions, openArguments } from "../grading/arguments.js";
import { BackgroundWriter } from "../grading/background-writer.js";
import { say, showProblems } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";
import { sayChanges, sayCopies, saySummary, sayUnscored } from "../terminal/summary.js";

const reportsOf = (entries: { path: string }[]) =>
  entries.flatMap(({ path }) => [path + REPORT_TEXT, path + REPORT_JSON]);

interface Destinations {
  output: OutputFolder;
  writer: BackgroundWriter;
  gatherers: { add(graded: Graded): void }[];
}

async function gradeInto(challenge: Challenge, inventory: Inventory, { output, writer, gatherers }: Destinations) {
  const bar = progressBar("Grading");
  bar.start(inventory.entries.length, 0);
  return gradeAll(challenge, inventory, (graded) => {
    const { entry, report } = graded;
    writer.add(output.locationOf(entry.path + REPORT_TEXT), reportText(report, challenge.games));
    writer.add(output.locationOf(entry.path + REPORT_JSON), reportJson(report));
    for (const gatherer of gatherers) gatherer.add(graded);
    bar.increment();
    return writer.keepUp();
  }).finally(() => bar.stop());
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
  // The results are worked out while the last reports are being written, and are written only after them.
  const { tally, filled, results, copies, problems, page } = await BackgroundWriter.during(async (writer) => {
    const untimed = await gradeInto(challenge, inventory, { output, writer, gatherers: [overview, finder] });
    const tally = (times ?? book)?.timed(untimed) ?? untimed;
    const sure = resultsOf(tally, config, ownProblems);
    const filled = book?.fill(sure.ranking, sure.standings);
    const results = filled?.withheld.length ? resultsOf(tally, config, ownProblems, 0, filled.withheld) : sure;
    const problems = [...results.status.problems, ...quickDisproofs(levels, config, tally)];
    const page = overview.render(webAssets(), {
      ...results,
      status: { ...results.status, problems: [...lost, ...problems] },
    });
    return { tally, filled, results, copies: finder.groups(), problems, page };
  });
  const { files, standings, status } = results;
  output.drop(reportsOf(tally.failed));
  agent?.keep(output);
  for (const name of RESULT_FILES) output.write(name, files[name]);
  output.write(SIMILAR_TABLE, similarCsv(copies));
  output.write(OVERVIEW_PAGE, page);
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
