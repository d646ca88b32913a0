import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Config } from "../../lib/challenge/config/config.js";
import { viewFor } from "../../lib/challenge/exports/audience.js";
import { isZipName, pathError, REPORT_JSON } from "../../lib/challenge/folder/paths.js";
import { everyRow } from "../../lib/challenge/marking/rows.js";
import { canvasName, type MoodleReturn } from "../../lib/lms/feedback-paths.js";
import { feedbackPages, type Grading } from "../../lib/pages/feedback.js";
import { digestOf } from "../../lib/service/store/keys.js";
import { groupBy } from "../../lib/text/collections.js";
import { identityOf } from "../../lib/text/identity.js";
import { counted, printable } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { OutputFolder } from "../files/output-folder.js";
import { webAssets } from "../files/package-files.js";
import { resolveLinks } from "../files/paths.js";
import { checkZipTarget, writeZip } from "../files/zip-file.js";
import { say } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";

const FEEDBACK_NOTES = {
  replay: "",
  outcome:
    ' They have no replays of moves files, which would show the levels whole. For those, set "feedback": "replay" in challenge.json.',
  none: ' They only list the files that came, since "feedback" is "none" in challenge.json.',
};

interface FeedbackInput extends Omit<Grading, "config" | "view" | "reportOf"> {
  /**
   * The folders for Moodle. They need the worksheet, since a download does not say whether an id is a person's or a
   * group's.
   */
  returns?: Map<string, MoodleReturn>;
}

const PAGE = "feedback.html";

/** Each entrant's files, and the names of the entrants to whom Moodle may not deliver theirs. */
function pathsOf({ inventory, results, returns }: FeedbackInput, isZip: boolean) {
  const senders = [...inventory.entries, ...inventory.skipped].flatMap(({ sender }) => sender ?? []);
  const byEntrant = groupBy(senders, ({ entrant }) => entrant);
  const taken = new Set<string>();
  // Paths must differ even where case is ignored, or one entrant would be sent another's page.
  const freePath = (entrant: string, wanted = `${entrant.replaceAll("/", "_")}.html`) => {
    const isFree = !pathError(wanted) && !taken.has(identityOf(wanted));
    taken.add(identityOf(wanted));
    return isFree
      ? wanted
      : `${entrant.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 40)}-${digestOf(entrant).slice(0, 8)}.html`;
  };
  const paths = new Map<string, string[]>();
  const undelivered: string[] = [];
  for (const { entrant, name } of everyRow(results.standings)) {
    const own = (isZip && byEntrant.get(entrant)) || [];
    const { folders = [], isComplete } = (isZip && returns?.get(entrant)) || {};
    const wanted: (string | undefined)[] = folders.map((folder) => folder + PAGE);
    if (!isComplete) wanted.push(own.map((sender) => canvasName(sender, PAGE)).find(Boolean));
    if (!isComplete && own.some(({ lms }) => lms === "moodle")) undelivered.push(`${name} (${entrant})`);
    paths.set(
      entrant,
      wanted.map((path) => freePath(entrant, path)),
    );
  }
  return { paths, undelivered };
}

function sayUndelivered(names: string[], hasWorksheet: boolean): void {
  if (names.length === 0) return;
  const remedy = hasWorksheet
    ? `The number may stand for somebody else there, so attach <number>.html by hand for: ${names.join("; ")}`
    : "Give the grading worksheet to --gradebook, as only that says whose they are.";
  say(printable(`  Moodle may not deliver ${counted(names.length, "page")}. ${remedy}`));
}

/** Checks where the pages will go, before the work. */
export function openFeedbackArgument(location: string, out: string, config: Config) {
  const isZip = isZipName(location);
  if (resolveLinks(location) === resolveLinks(out))
    throw new Failure("--feedback needs a folder of its own, since the results show everybody's work.");
  mkdirSync(dirname(location), { recursive: true });
  if (isZip) checkZipTarget(location, "--feedback");
  return {
    async write(grading: FeedbackInput): Promise<void> {
      const view = viewFor("entrant", config, Date.now());
      const reportOf: Grading["reportOf"] = ({ path }) =>
        JSON.parse(readFileSync(join(out, path + REPORT_JSON), "utf8"));
      const { paths, undelivered } = pathsOf(grading, isZip);
      const bar = progressBar("Writing feedback");
      async function* files() {
        for await (const { entrant, html } of feedbackPages(webAssets(), { ...grading, config, view, reportOf })) {
          for (const path of paths.get(entrant) ?? []) yield { path, content: html };
          bar.increment();
        }
      }
      const folder = isZip ? undefined : new OutputFolder(location);
      folder?.prepare([...paths.values()].flat());
      bar.start(paths.size, 0);
      try {
        if (folder) for await (const { path, content } of files()) folder.write(path, content);
        else await writeZip(location, files());
      } finally {
        bar.stop();
      }
      say(printable(`Wrote ${counted(paths.size, "feedback page")} to ${location}.${FEEDBACK_NOTES[view.feedback]}`));
      sayUndelivered(undelivered, grading.returns !== undefined);
    },
  };
}
