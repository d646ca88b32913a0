import type { ChallengeFile } from "../folder/files.js";
import type { Summary } from "../marking/summary.js";
import type { Guess } from "./copy-numbers.js";
import type { OwnSettings } from "./own-settings.js";
import type { Sender } from "./senders.js";

/** A file that answers a level. */
export interface Placed {
  path: string;
  sender: Sender;
  level: string;
  guess?: Guess;
  /** Set when the organiser copied this file into the entrant's folder, and that copy counts instead. */
  isCopied?: true;
}

export interface Entry extends Placed {
  /** The entry itself, or the zip that holds it. */
  file: ChallengeFile;
  /** Whether the entry is the output of a program that was given the level. */
  isFromProgram?: boolean;
  /** What it is played on, in a challenge with no level. */
  settings?: OwnSettings;
}

/** What a misnamed file does when it is played on one level. */
export interface Trial {
  level: string;
  summary: Summary;
}

export interface Skipped {
  path: string;
  reason: string;
  /** Set when the file may be this entrant's missing answer. */
  sender?: Sender;
  /** Set when the file is skipped only because its level is missing or broken. */
  isWaitingForLevel?: true;
  /** Set when the file is graded as a part of a program, or through the organiser's copy of it. */
  isGradedElsewhere?: true;
  /** Set when only its name keeps it from being played. */
  isMisnamed?: true;
  /** A misnamed file's results on each level for which it is valid. */
  trials?: Trial[];
}

/** A submitted file, which may lie in a zip. */
export interface Submitted extends Pick<Entry, "path" | "file"> {
  wrapperDepth: number;
  error?: string;
}

export type Unplaced = Skipped & { file: ChallengeFile; level?: undefined };

/** Whether a file was skipped for a defect of its own, and may be an entrant's missing answer. */
export const isUnmatched = ({ sender, isWaitingForLevel }: Skipped): boolean =>
  sender !== undefined && !isWaitingForLevel;

export interface Inventory {
  entries: Entry[];
  skipped: Skipped[];
  /** Set when the challenge has no level, and folders in it hold settings. Nobody then has points or a rank. */
  hasOwnSettings?: true;
}
