import type { Problem } from "../../text/problems.js";
import type { Run } from "../run.js";

export type Status = "scored" | "invalid-settings" | "invalid-moves";

/** A pure function of the settings and the moves: it holds no time, host or path. */
export interface Report {
  format: 1;
  /** Null when it could not be detected. */
  game: string | null;
  /** Rises when the game's results change. */
  rules: number;
  /** `sha256:` and the hash of each file's bytes. */
  inputs: { settings: string; moves: string };
  /** Losing is `scored`. */
  status: Status;
  /** Empty unless scored. */
  runs: Run[];
  problems: Problem[];
}
