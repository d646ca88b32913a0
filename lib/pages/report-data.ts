// What the class report's page is handed.

import type { ChallengeStatus } from "../challenge/exports/status.js";
import type { Standings } from "../challenge/marking/standings.js";
import type { Tile } from "../engine/picture.js";

/** A tuple, as a class has tens of thousands. `outcome` is the status of a file that was not scored. */
export type EntryRow = [path: string, entrant: string, level: string, outcome: string, message: string, marks: string];

/** The letters of an entry's `marks`. */
export const MARKS = { won: "w", invalid: "i", late: "l" };

export interface Ending {
  place: Tile | string;
  runs: number;
}

export interface ReportData {
  view: "report";
  standings: Standings;
  status: ChallengeStatus;
  /** Line N of the page's `#replays` element holds the packed moves of entry N, or nothing.
   * Under a recipe it holds `{settings, packed}`, with the entrant's own level. */
  entries: EntryRow[];
  levels: { id: string; settings?: string; isRecipe?: boolean; endings: Ending[] }[];
}
