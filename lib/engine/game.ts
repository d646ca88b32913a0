import type { JsonValue } from "../formats/json/value.js";
import type { TextFile } from "../text/text-file.js";
import type { Controls } from "./controls.js";
import type { LevelGenerator } from "./generate/generated-level.js";
import type { Vocabulary } from "./moves/vocabulary.js";
import type { Objective } from "./objective.js";
import type { Picture, Tile } from "./picture.js";
import type { Random } from "./random.js";
import type { Result } from "./result.js";
import type { GameEvent, Verdict } from "./run.js";
import type { PlayerView } from "./view.js";

/** What the engine needs to see of a run's state. The rest is the game's own plain data. */
export interface RunState {
  steps: number;
  over: boolean;
  /** The effort spent so far, in the units of `WORK_BUDGET`. */
  work: number;
}

export type EventSink = (event: GameEvent) => void;

/** A parsed moves file. The moves of all its runs lie in one list. */
export interface Moves<Move = unknown> {
  list: ArrayLike<Move>;
  /** For each run, the index after its last move. */
  runEnds: readonly number[];
  /** The move at an index, as a transcript shows it. */
  label(index: number): string;
  /** Where a script's command starts in its file. */
  offset?(index: number): number;
  /** Set when only the line breaks of plain text divide the runs, so the author may have meant one long run. */
  runsAreLines?: boolean;
  /** Set when the moves after the end of each run have been dropped, except for the first of them. */
  isAbridged?: boolean;
}

/** A heuristic that needs a precomputed table. `bytes` is the table's size, and `make` builds it. */
export interface LazyHeuristic<State> {
  bytes: number;
  make(): { heuristic(state: State): number };
}

/** What A* needs to know of a game. A game may prune states and moves, as long as one shortest win stays reachable. */
export interface Search<State, Move> {
  /** Identifies a state. States with the same future get the same key, so `steps` and `work` are no part of it. */
  key(state: State): string | number;
  /** The move sequences that lead to a state's successors, in a fixed order so that results are repeatable. */
  successors(state: State): Iterable<readonly Move[]>;
  /** A lower bound on the steps still needed, or Infinity if no win is possible. Plug-ins call it `lowerBound`. */
  heuristic?(state: State): number;
  /** Under an objective: a score that no win from this state on can beat. */
  scoreBound?(state: State): number;
  /** Heuristics that give higher bounds but are slow to build, the cheapest first. Only a long search uses them. */
  strongerHeuristics?(): LazyHeuristic<State>[];
  /** Roughly what one state costs the search, in bytes. The default limit on states is derived from it. */
  stateCost: number;
}

/** How a run is played and how it ends. */
export interface Dynamics<State, Move> {
  start(emit?: EventSink): State;
  /** Plays one move in place. When a script's command is refused, returns the reason. */
  step(state: State, move: Move, emit?: EventSink): string | undefined;
  /** Every move that can be played in a state. A game that takes free-text commands cannot list them. */
  legalMoves?(state: State): readonly Move[];
  clone(state: State): State;
  /** The result that the run has if it ends in this state. */
  verdict(state: State): Verdict;
  /** With an objective, verdicts have a score by which wins are compared, and a run may be won without being over. */
  objective?: Objective;
  /** Whether a transcript begins with a turn for what happens before the first command. */
  hasOpening?: boolean;
}

/** How moves are read and written. */
export interface Notation<Move> {
  /** `isExcerpt` marks text that may be only part of an answer, to which a minimum number of moves does not apply. */
  readMoves(file: TextFile, isExcerpt?: boolean): Result<Moves<Move>>;
  /** As `quickLevel`, for a moves file. */
  quickMoves?(value: unknown): Moves<Move> | undefined;
  /** A fast path for the most common file form. It gives what `readMoves` would, or undefined for any other input. */
  scanMoves?(bytes: Uint8Array): Moves<Move> | undefined;
  /** Writes a moves file with one run. `over` says whether these moves ended the run. */
  writeMoves(moves: readonly Move[], over: boolean): string;
  /** The most moves that a file may hold, for a game in which that is under a million. */
  maxMoves?: number;
  /** The names of the moves, for a game whose moves are numeric codes. Without it, moves are text. */
  moveNames?: readonly string[];
  /** For a built-in game with `moveNames`: the words that its moves are written in. */
  vocabulary?: Vocabulary;
  /** For a game that takes a script: whether a line is a valid command in some state. */
  understands?(command: Move): boolean;
  /**
   * Matches words that are moves by themselves, but in prose only qualify the move before them, as in "turn right". It
   * needs the `g` flag.
   */
  adverbs?: RegExp;
}

/** A game's part of a level's task, in Markdown. `describeLevel` puts it together with the level's brief. */
export interface Task {
  rules: string;
  /** Replaces the brief's `Goal`, where that is not enough. */
  goal?: string;
  /** The level exactly, beyond the facts in its brief. It is never asked of a hidden level. */
  layout?(): string;
  /** How to write an answer. The first paragraph must be enough by itself, as the API's brief repeats it. */
  answer: string;
}

/** What is shown to people, and how they play by hand. */
export interface Presentation<State, Move> {
  /** What a player may know before playing, as labelled facts. */
  brief: Record<string, string>;
  /** The task tells only of the pieces that the level has. With `isHidden`, it depends on nothing but the brief. */
  task(isHidden: boolean): Task;
  /** Describes a state for drawing. Given the state `before` the last move, it may also show that move's effects. */
  picture(state: State, before?: State): Picture;
  /**
   * For a game whose events only sum up how its picture changed: the picture with nothing shortened, which an episode
   * shows in their place. Any other game's events must tell every change to its grid.
   */
  wholePicture?(state: State): Picture;
  /** Where a run ended: a tile of the picture's grid, or the name of a place. */
  locate(verdict: Verdict): Tile | string;
  controls: Controls<State, Move>;
  /**
   * The moves to offer a player in a state, as they are written: the legal ones if the game lists those, and otherwise
   * the ones worth trying. `controls.read` reads each of them.
   */
  offeredMoves(state: State): readonly string[];
}

/** What the solver and the analysis of runs need. */
export interface Solving<State, Move> {
  search(): Search<State, Move>;
  /** The share of the way to a win, from 0 to 1. Without it, progress is derived from the steps still needed. */
  progress?(state: State): number | undefined;
}

/** What a level hides from its players. */
export interface Secrecy<State> {
  /**
   * What the player may know, for a level whose settings and state are secret. Its `picture`, `brief` and events then
   * tell no more than this. Its settings, and whatever the solver finds, must never reach a player.
   */
  view?(state: State): PlayerView;
  /** For a level with a `view`: a picture that may show the secret, for staff alone. */
  staffPicture?(state: State): Picture;
  /** Settings for the same level, if its own hold more than a player needs, such as a seed or an unused file. */
  publicSettings?(): string | undefined;
  /** A warning with a remedy, set when anyone could work out what the level is meant to hide. */
  guessable?: string;
  /** Set when what the level hides is drawn from a seed that is short enough to guess. */
  hasWeakSeed?: boolean;
}

/** What keeps a large level or a faulty plug-in from harming the process. */
export interface Safeguards {
  /** Roughly the memory that the level's grid takes, for games in which short settings can describe a large grid. */
  gridBytes?: number;
  /** For plug-ins: runs `work` under a timeout, and throws on a hang. `work` must be pure, as it may be rerun. */
  watch?<Value>(work: () => Value, mostMs?: number): Value;
  /** For plug-ins: plays random moves, and throws if the plug-in's functions turn out not to be pure. */
  probe?(random: Random): void;
}

/** One game's valid settings with its rules. A level never changes; all that changes during play is in the state. */
export interface Level<State extends RunState = RunState, Move = unknown>
  extends Dynamics<State, Move>,
    Notation<Move>,
    Presentation<State, Move>,
    Solving<State, Move>,
    Secrecy<State>,
    Safeguards {
  /** For plug-ins: the level as the plug-in read it, which shows when two settings files are the same level. */
  asRead?: unknown;
}

/** The members of `Level` that a game supplies. Only three are required; `completeLevel` has defaults for the rest. */
export type Rules<State extends RunState, Move> = Pick<Level<State, Move>, "start" | "step" | "verdict"> &
  Partial<Omit<Level<State, Move>, "controls" | "search">> & {
    controls?: Partial<Controls<State, Move>>;
    search?(): Partial<Search<State, Move>>;
  };

/** How a game's settings are recognised and read. */
export interface SettingsFormat<Loaded> {
  readLevel(settings: JsonValue): Result<Loaded>;
  /**
   * Reads natively parsed settings that identify this game and have no problem, not even a warning. It gives what
   * `readLevel` would, or undefined if in any doubt, and `readLevel` then explains.
   */
  quickLevel?(settings: unknown): Loaded | undefined;
  /** For a game whose settings may be plain text instead of JSON. */
  textForm?: { fits(text: string): boolean; read(file: TextFile): Result<Loaded> };
  /** Whether its settings may be a folder or a zip. */
  takesFolders?: boolean;
  /** Top-level fields that only this game has, by which it is detected. Without any, settings must name the game. */
  identifyingFields?: readonly string[];
  /**
   * Detects settings that have no game's identifying fields. The first game to return true is chosen. It must report no
   * problems.
   */
  resembles?(settings: JsonValue): boolean;
  /** An example of the settings, shown in the error for a file with another layout. */
  layout?: string;
  /** The settings field that takes a secret seed, for a game that has one. */
  seedField?: string;
}

export interface Game<State extends RunState = RunState, Move = unknown> extends SettingsFormat<Level<State, Move>> {
  id: string;
  /** The version of the rules. It rises whenever the game's results change, which rescores every stored entry. */
  rules: number;
  /** A plug-in's bundled source. Pages embed it, and a change to it rescores the plug-in's entries. */
  code?: string;
  /** The objective of all its levels. */
  objective?: Objective;
  /** Whether its levels have a `view`. */
  hasView?: boolean;
  /** Whether the text report numbers a file's only run, as it does several. */
  numbersSingleRun?: boolean;
  /** Its levels' `reword`, for a page that has a report but not the level. */
  reword?: Controls<State, Move>["reword"];
  generate?: LevelGenerator;
  /** What `check` should say about a plug-in that works, but perhaps not as its author meant. */
  warnings?(): string[];
}
