import type { Challenge } from "../../lib/challenge/challenge.js";
import type { Config } from "../../lib/challenge/config/config.js";
import { CopyFinder } from "../../lib/challenge/copies/finder.js";
import type { Inventory } from "../../lib/challenge/entries/inventory.js";
import { REPORT_JSON, REPORT_TEXT } from "../../lib/challenge/folder/paths.js";
import type { Graded } from "../../lib/challenge/grade.js";
import { gradeAll } from "../../lib/challenge/grade-all.js";
import { reportJson, reportText } from "../../lib/engine/report/text.js";
import type { ClassReport } from "../../lib/pages/class-report.js";
import type { OutputFolder } from "../files/output-folder.js";
import { runtimesFolder } from "../files/package-files.js";
import { progressBar } from "../terminal/progress.js";
import type { BackgroundWriter } from "./background-writer.js";

/** The paths of these entries' reports, and then the others. */
export const reportPaths = (entries: readonly { path: string }[], others: readonly string[]): Iterable<string> => ({
  *[Symbol.iterator]() {
    for (const { path } of entries) {
      yield path + REPORT_TEXT;
      yield path + REPORT_JSON;
    }
    yield* others;
  },
});

interface Destinations {
  output: OutputFolder;
  writer: BackgroundWriter;
  classReport: ClassReport;
}

/** Scores every entry and writes its reports. The moves that were kept to find copies are let go before marking. */
export async function gradeInto(
  challenge: Challenge,
  inventory: Inventory,
  config: Config,
  { output, writer, classReport }: Destinations,
) {
  const finder = new CopyFinder(await challenge.openLevels(), config);
  const bar = progressBar("Grading");
  bar.start(inventory.entries.length, 0);
  const onGraded = (graded: Graded) => {
    const { entry, report } = graded;
    writer.add(output.locationOf(entry.path + REPORT_TEXT), reportText(report, challenge.games));
    writer.add(output.locationOf(entry.path + REPORT_JSON), reportJson(report));
    classReport.add(graded);
    finder.add(graded);
    bar.increment();
    return writer.keepUp();
  };
  // The sandbox's code is loaded only if it is needed, since most challenges have no programs.
  const openRunner = async () => {
    const { LocalRunner } = await import("../../lib/sandbox/local-runner.js");
    return new LocalRunner({ runtimes: runtimesFolder(), games: challenge.games });
  };
  const untimed = await gradeAll(challenge, inventory, onGraded, openRunner).finally(() => bar.stop());
  return { untimed, copies: finder.groups() };
}
