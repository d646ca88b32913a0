import type { Problem } from "../input/problems.js";
import type { Config } from "./config.js";
import { type Cell, csvText } from "./csv.js";
import { canvasTable, moodleTable } from "./lms-tables.js";
import type { ResultFile } from "./paths.js";
import { type Ranked, rank, type Standings, standingsOf } from "./standings.js";
import { type ChallengeStatus, statusOf } from "./status.js";
import { resultsTable, standingsTable } from "./tables.js";
import type { Tally } from "./tally.js";

export interface Results {
  ranking: Ranked[];
  standings: Standings;
  status: ChallengeStatus;
  /** The text of each result file, or nothing for one that should not exist. */
  files: Record<ResultFile, string | undefined>;
}

export const jsonText = (value: Standings | ChallengeStatus): string => `${JSON.stringify(value, null, 2)}\n`;

/** The one place where result files are made, which is why `grade` and the service agree byte for byte. */
export function resultsOf(tally: Tally, config: Config, problems: readonly Problem[], pending = 0): Results {
  const ranking = rank(tally, config);
  const standings = standingsOf(ranking, tally, config, pending);
  const status = statusOf(tally, config, problems);
  const optional = (table: Cell[][] | undefined) => table && csvText(table);
  // A file that is still waiting could raise anybody's grade.
  const graded =
    pending > 0
      ? ranking.map((ranked) => ({ ...ranked, doubts: [{ why: "Entries are pending.", remedy: "Wait." }] }))
      : ranking;
  const files = {
    "results.csv": csvText(resultsTable(tally)),
    "standings.csv": csvText(standingsTable(standings)),
    "canvas.csv": optional(canvasTable(graded, standings)),
    "moodle.csv": optional(moodleTable(graded)),
    "status.json": jsonText(status),
    "standings.json": jsonText(standings),
  };
  return { ranking, standings, status, files };
}
