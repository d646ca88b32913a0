import pMap from "p-map";
import { REPORT_JSON, REPORT_TEXT, RESULT_FILES } from "../../challenge/folder/paths.js";
import { reportJson, reportText } from "../../engine/report/text.js";
import { reportsOf } from "../store/keys.js";
import type { Dependencies, Store } from "../store/ports.js";
import { ReportFiles } from "../store/report-files.js";
import type { HashedTally } from "../store/summary-cache.js";

/** The fingerprint of the inbox that the published results were made from, unless some of it was pending. */
export async function settledInbox(store: Store, challenge: string): Promise<string | undefined> {
  return (await store.head(`${reportsOf(challenge)}status.json`))?.metadata.inbox;
}

export const pathsOfResults = ({ entries }: HashedTally): string[] => [
  ...entries.flatMap(({ path }) => [path + REPORT_TEXT, path + REPORT_JSON]),
  ...RESULT_FILES,
];

/** Passes every file of a tally's results to `write`. Gives false if a report has been replaced since the tally. */
export async function fetchResults(
  deps: Dependencies,
  challenge: string,
  { entries }: HashedTally,
  write: (path: string, content: string | Uint8Array | undefined) => void,
): Promise<boolean> {
  const results = await pMap(RESULT_FILES, (name) => deps.store.get(reportsOf(challenge) + name));
  const fetchReport = async ({ path, inputHash }: HashedTally["entries"][number]) => {
    const report = (await new ReportFiles(deps, challenge, path).read(inputHash))?.report;
    if (!report) return false;
    write(path + REPORT_TEXT, reportText(report, deps.games));
    write(path + REPORT_JSON, reportJson(report));
    return true;
  };
  if ((await pMap(entries, fetchReport, { concurrency: 16 })).includes(false)) return false;
  for (const [index, name] of RESULT_FILES.entries()) write(name, results[index]?.bytes);
  return true;
}
