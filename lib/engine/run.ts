import type { Execution } from "../programs/program.js";
import type { Problem } from "../text/problems.js";

export type TextEffect = "none" | "shake" | "wave" | "colors" | "wave-colors" | "spin" | "pulse" | "flicker";

export interface Span {
  text: string;
  effect: TextEffect;
}

/**
 * Something that a command did. An event has either `text`, in the engine's words, or `spans`, in the level author's.
 */
export interface GameEvent {
  type: string;
  text?: string;
  spans?: Span[];
  /** The reason code of a `refusal` event. */
  code?: string;
  /** What a `look` event saw. */
  sees?: string;
  /** The name of the room, level, memory, object or sound that the event is about. */
  name?: string;
  /** The new level in a `nugget` event. */
  level?: number;
}

export interface Turn {
  /** The command, or null for what happens before the first one. */
  command: string | null;
  events: GameEvent[];
}

export type FinalState = Record<string, number | string | string[]>;

export interface Verdict {
  outcome: string;
  won: boolean;
  message: string;
  /** Only in a game with an objective, where every win has one. */
  score?: number;
  state: FinalState;
}

export interface Analysis {
  /** The steps or the score of a best win; null when that is not proved. */
  par: number | null;
  /** By how much a win is worse than par. */
  gap: number | null;
  /** The share of the way to a win at the run's best moment; 1 only for a win, and null when it is not known. */
  progress: number | null;
  /** The number of the first move after which no best win remains; null when there is none or it is not proved. */
  firstMistake: number | null;
}

/** A move as its file has it. Only a script's commands have a line. */
export interface WrittenMove {
  command: string;
  line?: number;
}

/** What is kept of one draw of a program, so that neither marking nor a replay has to run it again. */
export interface DrawRecord {
  /** A shown draw earns nothing. Of any other, its entrant sees only the outcome and the fuel. */
  shown: boolean;
  /** The par of a level drawn from a recipe. */
  par?: number;
  /** How far the run came, from 0 to 1. It is measured only under partial credit. */
  progress?: number;
  /** The start of the program's standard output. */
  output: string;
  /** The end of its standard error. */
  errors: string;
  /** A moves file with this run alone. It is missing if nothing was played, or if a draw that is not shown has too many. */
  moves?: string;
  /** What is wrong with the output. */
  problems: Problem[];
}

export interface Run extends Verdict {
  steps: number;
  /** Only in a program's report, as is `draw`. */
  program?: Pick<Execution, "ending" | "fuel">;
  draw?: DrawRecord;
  analysis?: Analysis;
  transcript?: Turn[];
}

/** The analysis that a replay shows. It is kept out of reports, because `shortest` gives the answer away. */
export interface Review extends Pick<Analysis, "par" | "firstMistake"> {
  isUnwinnable?: boolean;
  /** A best win, made of the run's first `shared` moves and then `moves`. */
  shortest?: { shared: number; moves: unknown[] };
}
