import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compareStandings } from "../../lib/challenge/compare.js";
import { Challenge } from "../../lib/challenge/grade.js";
import type { Inventory } from "../../lib/challenge/inventory.js";
import { quickDisproofs } from "../../lib/challenge/pars.js";
import { FILLED_GRADEBOOK, OVERVIEW_PAGE, REPORT_JSON, REPORT_TEXT, RESULT_FILES } from "../../lib/challenge/paths.js";
import { resultsOf } from "../../lib/challenge/results.js";
import type { Standings } from "../../lib/challenge/standings.js";
import { printable } from "../../lib/input/wording.js";
import { Overview } from "../../lib/pages/overview.js";
import { reportJson, reportText } from "../../lib/report/text.js";
import { BackgroundWriter } from "../background-writer.js";
import { EXIT, type ExitStatus, Failure } from "../failure.js";
import { localChallenge } from "../local-challenge.js";
import { OutputFolder } from "../output-folder.js";
import { webAssets } from "../package-files.js";
import { ProgressBar } from "../progress.js";
import { sayChanges, saySummary } from "../summary.js";
import { say, showProblems } from "../terminal.js";

export interface GradeOptions {
  out: string;
  compare?: string;
  gradebook?: string;
  column?: string;
  words?: string;
}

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

async function writeReports(challenge: Challenge, inventory: Inventory, output: OutputFolder, overview: Overview) {
  const bar = new ProgressBar("Grading");
  const writer = new BackgroundWriter();
  let done = 0;
  try {
    const tally = await challenge.grade(inventory, (graded) => {
      const { entry, report } = graded;
      writer.add(output.locationOf(entry.path + REPORT_TEXT), reportText(report));
      writer.add(output.locationOf(entry.path + REPORT_JSON), reportJson(report));
      overview.add(graded);
      bar.show(++done, inventory.entries.length);
      return writer.keepUp();
    });
    await writer.finish();
    return tally;
  } finally {
    bar.clear();
    await writer.close();
  }
}

export async function grade(location: string, batches: string[], options: GradeOptions): Promise<ExitStatus> {
  if (options.gradebook === undefined && options.words !== undefined)
    throw new Failure("--words needs the worksheet, given with --gradebook.");
  const challenge = await Challenge.open(localChallenge(location, batches, options));
  const { config } = challenge;
  const inFolder = (file: string) => join(location, file);
  if (!config) {
    showProblems(challenge.problems, inFolder);
    throw new Failure("Nothing was graded.", EXIT.invalid);
  }
  // Read first: a slip in either should cost no time, and the old standings may be about to be replaced.
  const old = options.compare === undefined ? undefined : readOldStandings(options.compare);
  const { gradebook } = options;
  const book =
    gradebook === undefined
      ? undefined
      : await (await import("../gradebook.js")).openGradebookArgument(gradebook, config.title, options);

  const inventory = await challenge.takeInventory(book?.ids);
  const output = new OutputFolder(options.out);
  const reports = inventory.entries.flatMap(({ path }) => [path + REPORT_TEXT, path + REPORT_JSON]);
  const lost = output.prepare([...reports, ...RESULT_FILES, OVERVIEW_PAGE, ...(book ? [FILLED_GRADEBOOK] : [])]);
  const overview = new Overview(challenge.levels);
  const tally = await writeReports(challenge, inventory, output, overview);
  const sure = resultsOf(tally, config, challenge.problems);
  const filled = book?.fill(sure.ranking, sure.standings);
  const results = filled?.withheld.length ? resultsOf(tally, config, challenge.problems, 0, filled.withheld) : sure;
  const { files, standings, status } = results;
  for (const name of RESULT_FILES) output.write(name, files[name]);
  const problems = [...status.problems, ...quickDisproofs(challenge.levels, config, tally)];
  const shown = { standings, status: { ...status, problems: [...lost, ...problems] } };
  output.write(OVERVIEW_PAGE, overview.render(webAssets(), shown));
  if (filled) output.write(FILLED_GRADEBOOK, filled.text);

  showProblems(problems, inFolder);
  saySummary(tally, standings);
  if (old) sayChanges(compareStandings(old, standings));
  if (!book && files["moodle.csv"])
    say("For team submissions, give --gradebook. In moodle.csv a team's id would pass for a student's.");
  filled?.say(join(options.out, FILLED_GRADEBOOK));
  say(
    `The results are in ${printable(options.out)}. Open ${printable(join(options.out, OVERVIEW_PAGE))} to look through them.`,
  );
  return status.problems.some(({ severity }) => severity === "error") ? EXIT.invalid : EXIT.done;
}
