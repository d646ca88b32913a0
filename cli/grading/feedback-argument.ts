import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Config } from "../../lib/challenge/config/config.js";
import type { Sender } from "../../lib/challenge/entries/senders.js";
import { viewFor } from "../../lib/challenge/exports/audience.js";
import { isZipName, pathFault } from "../../lib/challenge/folder/paths.js";
import { everyRow } from "../../lib/challenge/marking/mark.js";
import { returnName } from "../../lib/lms/return-names.js";
import { feedbackPages, type Grading } from "../../lib/pages/feedback.js";
import { digestOf } from "../../lib/service/store/keys.js";
import { groupBy } from "../../lib/text/collections.js";
import { counted, printable } from "../../lib/text/wording.js";
import { Failure } from "../failure.js";
import { OutputFolder } from "../files/output-folder.js";
import { webAssets } from "../files/package-files.js";
import { behindLinks } from "../files/replaceable.js";
import { checkZipTarget, writeZip } from "../files/zip-file.js";
import { say } from "../terminal/output.js";
import { progressBar } from "../terminal/progress.js";

const LIMITS = {
  replay: "",
  outcome:
    ' They have no replays, which would show the levels whole. For those, set "feedback": "replay" in challenge.json.',
  none: ' They only list the files that came, since "feedback" is "none" in challenge.json.',
};

/** No two may be one file on a disk that ignores case, or one entrant would be sent another's page. */
function pathsOf({ inventory, standings }: Omit<Grading, "view">, isZip: boolean): Map<string, string> {
  const senders = [...inventory.entries, ...inventory.skipped].flatMap(({ sender }) => sender ?? []);
  const byEntrant = groupBy(senders, ({ entrant }) => entrant);
  const taken = new Set<string>();
  const pathFor = (entrant: string, own: Sender[]) => {
    const returned = isZip && own.map((sender) => returnName(sender, "feedback.html")).find(Boolean);
    const wanted = returned || `${entrant.replaceAll("/", "_")}.html`;
    const isFree = !pathFault(wanted) && !taken.has(wanted.toLowerCase());
    taken.add(wanted.toLowerCase());
    return isFree
      ? wanted
      : `${entrant.replace(/[^\p{L}\p{N}]+/gu, "_").slice(0, 40)}-${digestOf(entrant).slice(0, 8)}.html`;
  };
  return new Map(everyRow(standings).map(({ entrant }) => [entrant, pathFor(entrant, byEntrant.get(entrant) ?? [])]));
}

/** Checks where the pages will go, before the work. */
export function openFeedbackArgument(location: string, out: string, config: Config) {
  const isZip = isZipName(location);
  if (behindLinks(location) === behindLinks(out))
    throw new Failure("--feedback needs a folder of its own, since the results show everybody's work.");
  mkdirSync(dirname(location), { recursive: true });
  if (isZip) checkZipTarget(location, "--feedback");
  return {
    async write(grading: Omit<Grading, "view">): Promise<void> {
      const view = viewFor("entrant", config, Date.now());
      const paths = pathsOf(grading, isZip);
      const bar = progressBar("Writing feedback");
      async function* files() {
        for await (const { entrant, html } of feedbackPages(webAssets(), { ...grading, view })) {
          yield { path: paths.get(entrant) as string, content: html };
          bar.increment();
        }
      }
      const folder = isZip ? undefined : new OutputFolder(location);
      folder?.prepare([...paths.values()]);
      bar.start(paths.size, 0);
      try {
        if (folder) for await (const { path, content } of files()) folder.write(path, content);
        else await writeZip(location, files());
      } finally {
        bar.stop();
      }
      say(printable(`Wrote ${counted(paths.size, "feedback page")} to ${location}.${LIMITS[view.feedback]}`));
    },
  };
}
