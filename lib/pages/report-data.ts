// What the class report's page is handed. A class has tens of thousands of files and marks, but few different ones,
// so rows are tuples, and point by number to what they have in common.

import type { CopyGroup } from "../challenge/copies/finder.js";
import type { Mark } from "../challenge/marking/mark.js";
import type { Row, Standings } from "../challenge/marking/standings.js";
import type { PackedMoves } from "../engine/moves/packed.js";
import type { Problem } from "../text/problems.js";

/** What became of a file. Those of the first four kinds are entries, and have reports. */
export type FateKind = "won" | "lost" | "invalid" | "unplayed" | "failed" | "waiting" | "unmatched" | "clutter";

export interface Fate {
  kind: FateKind;
  message: string;
  level?: string;
  /** Of the best run, like `steps`, or else the report's status. */
  outcome?: string;
  steps?: number;
  runs?: number;
  /** The points that it would earn if it counted. */
  earned?: number;
  /** As its download says. */
  late?: boolean;
  /** Whether it is a zip, or a file in one, that could not be read. */
  isPacked?: boolean;
}

/** A group's file has several entrants, and clutter has none. */
export type FileRow = [path: string, entrants: string | string[], fate: number, time?: string];

/** A mark's number and that of its file, or -1 for none, level by level. `rest` has only what is out of the ordinary. */
export type EntrantRow = [
  entrant: string,
  rank: number,
  points: number,
  steps: number,
  marks: number[],
  rest?: Partial<Row> & { status?: string; note?: string },
];

/** What a gradebook knows of an entrant, who is not in it if they have no names. */
export interface Listed {
  /** For somebody who sent nothing, the gradebook's id. */
  entrant: string;
  names: string[];
  isAbsent?: boolean;
  isExcused?: boolean;
}

/** What is read only when an entry is looked at. */
export interface Details {
  /** A text is dense moves. */
  moves?: string | PackedMoves;
  /** Of the entrant's own level, under a recipe. */
  settings?: string;
  problems?: Problem[];
}

export interface ReportData {
  view: "report";
  title: string;
  levels: (Standings["levels"][number] & { settings?: string; isRecipe?: boolean })[];
  entrants: EntrantRow[];
  marks: Mark[];
  /** Entries come first. Line N of the page's `#replays` element holds the `Details` of entry N, or only its dense moves. */
  files: FileRow[];
  fates: Fate[];
  problems: Problem[];
  copies: CopyGroup[];
  /** The CSV files beside the page. */
  tables: string[];
  listed?: Listed[];
}
