import { basename, join } from "node:path";
import { Challenge } from "../../lib/challenge/challenge.js";
import { similarCsv } from "../../lib/challenge/copies/finder.js";
import { compareStandings } from "../../lib/challenge/exports/compare.js";
import { resultsOf } from "../../lib/challenge/exports/results.js";
import {
  FILLED_GRADEBOOK,
  isZipName,
  OVERVIEW_PAGE,
  RESULT_FILES,
  SIMILAR_TABLE,
} from "../../lib/challenge/folder/paths.js";
import { ClassReport } from "../../lib/pages/class-report.js";
import { isError } from "../../lib/text/problems.js";
import { printable, quote } from "../../lib/text/wording.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { localChallenge, mountPoints } from "../files/local-challenge.js";
import { checkNobodyIsLost, checkNothingIsLost } from "../files/lost-results.js";
import { OutputFolder } from "../files/output-folder.js";
import { webAssets } from "../files/package-files.js";
import { gamesOf } from "../files/plugins.js";
import type { Writable } from "../files/write-files.js";
import { type GradeOptions, openArguments } from "../grading/arguments.js";
import { BackgroundWriter } from "../grading/background-writer.js";
import { gradeInto, reportPaths } from "../grading/entries.js";
import { limitHeapGrowth } from "../grading/heap.js";
import { say, showProblems } from "../terminal/output.js";
import { sayChanges, sayCopies, saySummary, sayUnscored } from "../terminal/summary.js";

export async function grade(location: string, batches: string[], options: GradeOptions): Promise<ExitStatus> {
  if (options.gradebook === undefined && options.words !== undefined)
    throw new Failure("--words needs the worksheet, given with --gradebook.");
  if (options.gradebook === undefined && options.scale)
    throw new Failure("--scale needs the export that gives the maximum, given with --gradebook.");
  const folder = localChallenge(location, batches, options);
  const games = await gamesOf(options);
  const { out, compare, gradebook } = options;
  const secrets = [location, ...batches, out, compare, gradebook, options.times, options.feedback, options.junit];
  const agent =
    (options.agent ?? options.entrant ?? options.agentTimeout ?? options.build ?? options.trustAgent) === undefined
      ? undefined
      : (await import("../agent/agent-argument.js")).openAgentArgument(
          folder,
          games,
          options,
          secrets.flatMap((each) => each ?? []),
        );
  const challenge = agent?.challenge ?? new Challenge(folder, games);
  const levels = await challenge.openLevels();
  const { config, problems: configProblems } = await challenge.config();
  const ownProblems = [...configProblems, ...levels.flatMap((level) => level.problems)];
  const inFolder = (file: string) => join(location, file);
  if (!config) {
    showProblems(ownProblems, inFolder);
    throw new Failure("Nothing was graded.", EXIT.invalid);
  }
  const { old, book, times, feedback, junit } = await openArguments(options, config);

  const inventory = await (agent?.inventory(book?.ids) ?? challenge.inventory({ listedIds: book?.ids }));
  if (inventory.hasOwnSettings && (book || feedback || junit))
    throw new Failure(
      "--gradebook, --feedback and --junit need points, and folders that bring their own settings earn none. Give the challenge a level.",
      EXIT.invalid,
    );
  limitHeapGrowth(inventory.entries.length);
  const output = new OutputFolder(out, {
    source: `the results of ${quote(folder.name)}`,
    batches: mountPoints(folder, batches),
  });
  const paths = reportPaths(inventory.entries, [
    ...(agent?.paths() ?? []),
    ...RESULT_FILES,
    OVERVIEW_PAGE,
    SIMILAR_TABLE,
    ...(book ? [FILLED_GRADEBOOK] : []),
  ]);
  const removal = checkNobodyIsLost(output.root, output.earlier, inventory);
  // Pages that belong to other results would be deleted as stale, so the folder is marked as these results' own.
  if (options.feedback !== undefined && !isZipName(options.feedback))
    new OutputFolder(options.feedback, {
      source: `the feedback for the results in ${quote(basename(output.root))}`,
    }).extend([]);
  if (agent) {
    // The program runs before any earlier result is touched, since it may yet be refused.
    checkNothingIsLost(output.root, output.earlier, output.check(paths), paths);
    await agent.runAll();
  }
  output.prepare(paths);
  const classReport = new ClassReport(levels);
  // The results are worked out while the last reports are being written, and are written only after them.
  const { tally, filled, results, copies, problems, files } = await BackgroundWriter.during(async (writer) => {
    const { untimed, copies } = await gradeInto(challenge, inventory, config, { output, writer, classReport });
    const tally = (times ?? book)?.timed(untimed) ?? untimed;
    const beforeGradebook = resultsOf(tally, config, ownProblems);
    const filled = book?.fill(beforeGradebook.ranking, beforeGradebook.standings);
    const results = filled
      ? resultsOf(tally, config, ownProblems, 0, filled.withheld, book?.excusedIds)
      : beforeGradebook;
    const { problems } = results.status;
    const files = new Map<string, Writable | undefined>(RESULT_FILES.map((name) => [name, results.pieces[name]()]));
    files.set(SIMILAR_TABLE, similarCsv(copies));
    if (filled) files.set(FILLED_GRADEBOOK, filled.text);
    const tables = [...files.keys()].filter((name) => name.endsWith(".csv") && files.get(name));
    const extras = { problems, copies, tables, listed: filled?.listed };
    files.set(OVERVIEW_PAGE, classReport.render(webAssets(), tally, results, extras));
    return { tally, filled, results, copies, problems, files };
  });
  const { standings, status } = results;
  const empty = [...files.keys()].filter((name) => !files.get(name));
  output.drop([...reportPaths(tally.failed, empty)]);
  agent?.keep(output);
  for (const [name, text] of files) if (text) output.write(name, text);

  showProblems(problems, inFolder);
  agent?.say();
  saySummary(tally, standings, results.isLate);
  if (removal) say(removal);
  sayUnscored(status.failed);
  sayCopies(copies);
  if (old) sayChanges(compareStandings(old, standings));
  filled?.say(join(options.out, FILLED_GRADEBOOK));
  junit?.write(standings, tally, config);
  await feedback?.write({
    challenge,
    inventory,
    tally,
    results,
    scaledTo: book?.scaledTo,
    listed: filled?.listed,
    returns: filled?.returns,
  });
  say(
    `The results are in ${printable(options.out)}. Open ${printable(join(options.out, OVERVIEW_PAGE))} to look through them.`,
  );
  if (status.failed.length > 0) return EXIT.failed;
  return status.problems.some(isError) ? EXIT.invalid : EXIT.done;
}
