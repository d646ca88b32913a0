import { hash } from "node:crypto";
import type { Content } from "../text/content.js";
import { MAX_MOVES_BYTES, MAX_SETTINGS_BYTES, MIB } from "../text/limits.js";
import { type Problem, Problems } from "../text/problems.js";
import { TextFile } from "../text/text-file.js";
import { Analyst } from "./analyse/analyst.js";
import type { Game, Level, Moves } from "./game.js";
import { type LoadedLevel, loadLevel, loadQuickly } from "./load.js";
import { readMovesFile } from "./moves/read.js";
import { PLUGIN_PLAY_MS, type PlayOptions, play, watched } from "./play.js";
import { type Recorded, recordRuns } from "./recorded.js";
import type { Report } from "./report/report.js";
import type { Review, Run, WrittenMove } from "./run.js";

/** The options that choose a report's optional parts. */
export interface Extras {
  transcript?: boolean;
  analyse?: boolean;
  /** The level's proved par, which the analysis then need not search for. */
  knownPar?: number;
  /** Skips hashing the moves and leaves `inputs.moves` empty, to save time when the report is only shown as text. */
  unhashed?: boolean;
}

/** A moves file that has been read but not yet played. */
export interface ParsedMoves {
  /** The parsed moves, or undefined if the file is invalid. */
  moves?: Moves;
  /** Plays the moves. `work` is Infinity if they went over the work budget. */
  play(options?: PlayOptions & Extras): { report: Report; work: number };
  /** The best progress among the runs that `play` gave, or undefined if the search ran out of budget. */
  progress(runs: readonly Run[]): number | undefined;
  /** Reviews one of the runs that `play` gave. */
  review(index: number, run: Run): Review;
  /** The move with this number, from 1, in the run at an index. */
  moveAt(index: number, number: number): WrittenMove | undefined;
  /** Records the runs as a player sees them, for a replay that must not hold the level. */
  record(): Recorded;
  /** The same file read as one run, if only the line breaks of plain text divided it into several. */
  joined(): ParsedMoves | undefined;
  /** Whether the file is a script in which the game understands no command. Such a script is valid, but cannot win. */
  isNonsense(): boolean;
}

const TOO_LONG_TO_REPLAY: Problem = {
  severity: "error",
  code: "too-large",
  file: "moves",
  message: "These runs are too long for a replay.",
};

const WITHHELD_DIGEST = `sha256:${"0".repeat(64)}`;

const digestOf = (content: Content): string =>
  `sha256:${content instanceof Uint8Array ? hash("sha256", content) : content.sha256}`;

function bytesWithinLimit(content: Content, problems: Problems): Uint8Array | undefined {
  if ("unreadable" in content && content.unreadable)
    return problems.error(content.code ?? "unreadable", content.unreadable, content.log ? { log: content.log } : {});
  if (content instanceof Uint8Array && content.length <= MAX_MOVES_BYTES) return content;
  return problems.error("too-large", `The moves file is larger than the limit of ${MAX_MOVES_BYTES / MIB} MiB.`);
}

/** One level, read once, that scores any number of moves files. */
export class Judge {
  readonly loaded: LoadedLevel;
  readonly #digest: string;
  readonly #levelProblems: Problem[];
  #analyst?: Analyst;

  /** `known` saves work for a caller that has the settings' hash, and what `quickValueOf` gives for them. */
  constructor(
    readonly settings: Content,
    readonly games: readonly Game[],
    game?: string,
    known?: { sha256: string; parsed: unknown },
  ) {
    const bytes = settings instanceof Uint8Array ? settings : "too-large";
    const quick = known && bytes.length <= MAX_SETTINGS_BYTES ? loadQuickly(known.parsed, games, game) : undefined;
    this.loaded = quick ?? loadLevel(bytes, games, game);
    // A secret with few possibilities is soon found from its hash, and a warning may quote the settings.
    const isSecret = this.loaded.level?.view !== undefined;
    this.#digest = isSecret ? WITHHELD_DIGEST : digestOf(known ?? settings);
    this.#levelProblems = isSecret ? [] : this.loaded.problems;
  }

  /**
   * The level's file as a player gets it, by whatever route: the settings without seeds, unused files and notes, or for
   * a game with a view its first view as a line of JSON. Settings that hold none of those keep their bytes.
   */
  get playerFile(): Content {
    const { level, withoutNotes } = this.loaded;
    const text = level?.view
      ? `${JSON.stringify(level.view(level.start()))}\n`
      : (level?.publicSettings?.() ?? withoutNotes);
    return text === undefined ? this.settings : new TextEncoder().encode(text);
  }

  /** Roughly the memory that the level and its analysis take so far. */
  get bytes(): number {
    const read = 3000 + 10 * (this.settings instanceof Uint8Array ? this.settings.length : 0);
    return read + (this.loaded.level?.gridBytes ?? 0) + (this.#analyst?.bytes ?? 0);
  }

  /** `parsed` is what `quickValueOf` gives for the moves, if the caller has it. */
  score(moves: Content, { transcript, analyse, knownPar, unhashed }: Extras = {}, parsed?: unknown): Report {
    return this.read(moves, parsed).play({ transcript, analyse, knownPar, unhashed }).report;
  }

  read(content: Content, parsed?: unknown): ParsedMoves {
    const { level } = this.loaded;
    const problems = new Problems("moves");
    const bytes = level && bytesWithinLimit(content, problems);
    const { moves, file } = (bytes && readMovesFile(level, bytes, problems, parsed)) ?? {};
    return this.#reading(content, problems, moves, file);
  }

  #reading(content: Content, problems: Problems, moves?: Moves, file?: TextFile): ParsedMoves {
    const { game, level } = this.loaded;
    const levelProblems = this.#levelProblems;
    return {
      moves,
      isNonsense: () => Boolean(moves && level?.understands && !Array.from(moves.list).some(level.understands)),
      joined: () => {
        if (!file || !moves?.runsAreLines || moves.runEnds.length < 2) return undefined;
        const own = new Problems("moves");
        return this.#reading(content, own, { ...moves, runEnds: [moves.list.length] }, new TextFile(file.text, own));
      },
      progress: (runs) => {
        if (runs.some(({ won }) => won)) return 1;
        const shares = moves && this.#analysed((analyst) => analyst.progressOf(moves, runs));
        if (shares?.includes(undefined)) return undefined;
        return shares?.reduce((most: number, share = 0) => Math.max(most, share), 0) ?? 0;
      },
      review: (index, run) => this.#analysed((analyst) => analyst.review(moves as Moves, index, run)),
      moveAt: (index, number) => {
        const at = (moves?.runEnds[index - 1] ?? 0) + number - 1;
        const offset = moves?.offset?.(at);
        return (
          moves && { command: moves.label(at), line: offset === undefined ? undefined : file?.placeAt(offset).line }
        );
      },
      record: () => {
        const frames = level && moves && recordRuns(level, moves);
        if (moves && !frames) return { problems: [TOO_LONG_TO_REPLAY] };
        return { frames, problems: problems.list() };
      },
      play: (options = {}) => {
        const played =
          level && file && moves && watched(level, () => play(level, moves, file, options), PLUGIN_PLAY_MS);
        const analyses =
          options.analyse &&
          played &&
          this.#analysed((analyst) => analyst.analyse(moves, played.runs), options.knownPar);
        if (analyses) played.runs = played.runs.map((run, index) => ({ ...run, analysis: analyses[index] }));
        const report: Report = {
          format: 1,
          game: game?.id ?? null,
          rules: game?.rules ?? 1,
          ...(game?.objective && { objective: game.objective }),
          inputs: { settings: this.#digest, moves: options.unhashed ? "" : digestOf(content) },
          status: played ? "scored" : level ? "invalid-moves" : "invalid-settings",
          runs: played?.runs ?? [],
          problems: played ? [...levelProblems, ...problems.list()] : [...problems.list(), ...levelProblems],
        };
        return { report, work: played?.work ?? (moves ? Infinity : 0) };
      },
    };
  }

  #analysed<Value>(work: (analyst: Analyst) => Value, knownPar?: number): Value {
    const level = this.loaded.level as Level;
    // A report must not depend on a par that came with an earlier file.
    if (!this.#analyst || this.#analyst.knownPar !== knownPar) this.#analyst = new Analyst(level, 1, knownPar);
    const analyst = this.#analyst;
    return watched(level, () => work(analyst));
  }
}
