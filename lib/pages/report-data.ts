// What the class report's page is handed. A class has tens of thousands of files and marks, but few different ones,
// so rows are tuples, and point by number to what they have in common.

import type { CopyGroup } from "../challenge/copies/finder.js";
import type { Mark } from "../challenge/marking/mark.js";
import type { Row, Standings } from "../challenge/marking/standings.js";
import type { PackedMoves } from "../engine/moves/packed.js";
import type { Problem } from "../text/problems.js";
import type { PackedDraws } from "./report-draws.js";

/** What became of a file. Those of the first four kinds are entries, and have reports. */
export type FileResultKind = "won" | "lost" | "invalid" | "unplayed" | "failed" | "waiting" | "unmatched" | "clutter";

export interface FileResult {
  kind: FileResultKind;
  message: string;
  level?: string;
  /** The best run's outcome, or why none counts: the report's status, or `too-many-runs`. */
  outcome?: string;
  steps?: number;
  score?: number;
  runs?: number;
  /** Whether it is a program that was run. It is then `won` only if it won every draw that counts. */
  isProgram?: boolean;
  /** The points that it would earn if it counted. */
  earned?: number;
  late?: boolean;
  /** Whether it is a zip, or a file in one, that could not be read. */
  isUnreadable?: boolean;
}

/** One file. A group's has several entrants, and clutter has none. `result` is an index into `fileResults`. */
export type FileRow = [path: string, entrants: string | string[], result: number, time?: string];

/**
 * One entrant. For each level, `marks` holds the index of the mark and that of its file, or -1 for none. `rest` is left
 * out when its fields have their usual values.
 */
export type EntrantRow = [
  entrant: string,
  rank: number,
  points: number,
  steps: number,
  marks: number[],
  rest?: Partial<Row> & { status?: string; note?: string },
];

/** What a gradebook knows of an entrant. `names` is empty if the gradebook does not list them. */
export interface Listed {
  /** For somebody who sent nothing, the gradebook's id. */
  entrant: string;
  names: string[];
  /** The logins, addresses and ids of each person in `names`. */
  accounts: string[][];
  isAbsent?: boolean;
  isExcused?: boolean;
}

/** An entrant is called as the gradebook calls them. A team has several names there, and keeps its own. */
export const listedName = (own: string, names: readonly string[] = []): string =>
  (names.length === 1 && names[0]) || own;

/** What is read only when an entry is looked at. */
export interface Details {
  /** The moves. A string is in the form of `denseMoves`. */
  moves?: string | PackedMoves;
  /** The settings of the entrant's own level, under a recipe. */
  settings?: string;
  problems?: Problem[];
  /** A program's draws, and the moves of each. */
  draws?: PackedDraws & { moves: (Details["moves"] | null)[] };
}

export interface ReportData {
  view: "report";
  title: string;
  /** A level that takes programs has `draws`, with the settings of each once a program has met it. */
  levels: (Standings["levels"][number] & { settings?: string; isRecipe?: boolean; draws?: (string | null)[] })[];
  entrants: EntrantRow[];
  marks: Mark[];
  /** Entries come first. Line N of the page's `#replays` element holds the `Details` of entry N, or only its dense moves. */
  files: FileRow[];
  fileResults: FileResult[];
  problems: Problem[];
  copies: CopyGroup[];
  /** The CSV files beside the page. */
  tables: string[];
  listed?: Listed[];
}
