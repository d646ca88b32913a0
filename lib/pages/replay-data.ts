// What the replay and feedback pages are handed. Files are in base64.

import type { Mark } from "../challenge/marking/mark.js";
import type { PackedMoves } from "../engine/moves/packed.js";
import type { Frames, Recorded } from "../engine/recorded.js";
import type { Report } from "../engine/report/report.js";
import type { DrawRecord, Review, Run, WrittenMove } from "../engine/run.js";
import type { Problem } from "../text/problems.js";

/** The reviews by run. Most pages have none, since a shortest route gives the answer away. */
export type Reviews = Record<number, Review>;

export interface ReplayData {
  view: "replay";
  game?: string;
  /** Empty for a game with a view, whose files come recorded. */
  settings: string;
  files: { name: string; moves: string; reviews?: Reviews; recorded?: Recorded }[];
}

/** A run as the pages list it. Only a program's has `program`, and its `draw` if the reader may see that. */
export interface DrawRun extends Pick<Run, "won" | "outcome" | "message" | "steps" | "score" | "program" | "analysis"> {
  mistake?: WrittenMove;
  draw?: Pick<DrawRecord, "shown" | "output" | "errors" | "moves" | "problems">;
}

/** What one draw is replayed on. A game with a view has frames in place of settings. */
export interface DrawLevel {
  settings?: string;
  frames?: Frames;
  reviews?: Reviews;
}

/** A file that answers a level. Where `feedback` hides the results, it has only its name. */
export interface AttemptFeedback {
  file: string;
  state?: "counts" | "valid" | "invalid" | "unscored";
  isLate?: boolean;
  /** For a valid file that does not count, the points that it would earn if it did. */
  earned?: number;
  /** Why an invalid file that does not count was refused. */
  problems?: Problem[];
}

/** What one entrant is told of one level. Most of it is missing where `feedback` hides it. */
export interface LevelFeedback {
  id: string;
  maxPoints: number;
  isPractice?: true;
  /** In the order of arrival. */
  attempts: AttemptFeedback[];
  mark?: Pick<Mark, "points" | "why" | "override">;
  /** The report, with the run that counts and then the first few others, or with all of a program's draws. */
  report?: Pick<Report, "status" | "objective" | "problems"> & {
    runCount: number;
    runs: (DrawRun & { index: number })[];
  };
  replay?: { settings: string; packed: PackedMoves; reviews?: Reviews } | { frames: Frames } | { draws: DrawLevel[] };
}

export interface FeedbackData {
  view: "feedback";
  title: string;
  name: string;
  total?: {
    points: number;
    maxPoints: number;
    /** The levels on which the attempt that counts is a win, without practice levels. */
    won: number;
    scaled?: { points: number; maxPoints: number };
  };
  isWithheld: boolean;
  levels: LevelFeedback[];
  unplayed: { file: string; reason: string }[];
}
