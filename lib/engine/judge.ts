import { hash } from "node:crypto";
import type { Content } from "../text/content.js";
import { MAX_MOVES_BYTES, MIB } from "../text/limits.js";
import { Problems } from "../text/problems.js";
import type { Game, Moves } from "./game.js";
import { type LoadedLevel, loadLevel } from "./load.js";
import { readMovesFile } from "./moves/read.js";
import { type PlayOptions, play, watched } from "./play.js";
import type { Report } from "./report/report.js";

/** A moves file that has been read but not yet played. */
export interface Reading {
  /** Missing if it is invalid. */
  moves?: Moves;
  /** The furthest that any of its runs comes, as `analysis.progress` has it. Only for a file that can be scored. */
  progress(): number;
  /** `work` is infinite when the budget did not suffice. */
  play(options?: PlayOptions): { report: Report; work: number };
}

const digestOf = (content: Content): string =>
  `sha256:${content instanceof Uint8Array ? hash("sha256", content) : content.sha256}`;

function bytesWithinLimit(content: Content, problems: Problems): Uint8Array | undefined {
  if ("unreadable" in content && content.unreadable) return problems.error("unreadable", content.unreadable);
  if (content instanceof Uint8Array && content.length <= MAX_MOVES_BYTES) return content;
  return problems.error("too-large", `The moves file is larger than the limit of ${MAX_MOVES_BYTES / MIB} MiB.`);
}

/** One level, read once, that scores any number of moves files. */
export class Judge {
  readonly loaded: LoadedLevel;
  readonly #digest: string;

  constructor(
    readonly settings: Content,
    readonly games: readonly Game[],
    game?: string,
  ) {
    this.loaded = loadLevel(settings instanceof Uint8Array ? settings : "too-large", games, game);
    this.#digest = digestOf(settings);
  }

  score(moves: Content, transcript?: boolean): Report {
    return this.read(moves).play({ transcript }).report;
  }

  read(content: Content): Reading {
    const { game, level, problems: levelProblems } = this.loaded;
    const problems = new Problems("moves");
    const bytes = level && bytesWithinLimit(content, problems);
    const { moves, file } = (bytes && readMovesFile(level, bytes, problems)) ?? {};
    return {
      moves,
      progress: () => 0,
      play: (options = {}) => {
        const played = level && file && moves && watched(level, () => play(level, moves, file, options));
        const report: Report = {
          format: 1,
          game: game?.id ?? null,
          rules: game?.rules ?? 1,
          inputs: { settings: this.#digest, moves: digestOf(content) },
          status: played ? "scored" : level ? "invalid-moves" : "invalid-settings",
          runs: played?.runs ?? [],
          problems: played ? [...levelProblems, ...problems.list()] : [...problems.list(), ...levelProblems],
        };
        return { report, work: played?.work ?? (moves ? Infinity : 0) };
      },
    };
  }
}
