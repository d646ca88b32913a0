import type { Level, Moves } from "../../lib/engine/game.js";
import { loadLevel } from "../../lib/engine/load.js";
import { NO_MOVES } from "../../lib/engine/moves/packed.js";
import { readMovesFile } from "../../lib/engine/moves/read.js";
import { play } from "../../lib/engine/play.js";
import { playback, type Recorded } from "../../lib/engine/recorded.js";
import type { Review, Run } from "../../lib/engine/run.js";
import type { DrawLevel, DrawRun } from "../../lib/pages/replay-data.js";
import { type Problem, Problems } from "../../lib/text/problems.js";
import { TextFile } from "../../lib/text/text-file.js";
import { fromBase64, utf8 } from "../shared/bytes.js";
import { PAGE_GAMES } from "../shared/games.js";

export interface Recording {
  level: Level;
  moves: Moves;
  runs: Run[];
  /** By run, the number of its first mistake, where that is known. */
  mistakes?: Map<number, number | null | undefined>;
  /** Some runs' reviews, by index. They hold a shortest route, so give them only to those who may see the answer. */
  reviews?: Record<number, Review | undefined>;
  /** If it is one draw of a program, what the report says of that. */
  draw?: DrawRun;
}

/** A recording, or the reasons why there is none. */
export interface Loaded {
  recording?: Recording;
  /** A program has a recording for each draw instead, since each has a level of its own. */
  draws?: Recording[];
  problems: Problem[];
}

/** Plays the moves with the same engine that scored them. */
export function record(
  level: Level,
  moves: Moves,
  file = new TextFile("", new Problems("moves")),
): Recording | undefined {
  const played = play(level, moves, file, {});
  return played && { level, moves, runs: played.runs };
}

export function fromRecorded({ frames, problems }: Recorded): Loaded {
  const played = frames && playback(frames);
  return { recording: played && record(played.level, played.moves), problems };
}

export function recordFiles(settings: Uint8Array, bytes: Uint8Array, game?: string): Loaded {
  const { level, problems: levelProblems } = loadLevel(settings, PAGE_GAMES, game);
  if (!level) return { problems: levelProblems };
  const problems = new Problems("moves");
  const read = readMovesFile(level, bytes, problems);
  const recording = read && record(level, read.moves, read.file);
  return { recording, problems: [...problems.list(), ...levelProblems] };
}

/** Records one draw. Without moves, it shows the level that the program failed on. */
export function recordDraw(draw: DrawRun, level: Level | undefined, moves = NO_MOVES): Recording | undefined {
  const recording = level && record(level, moves);
  return recording && { ...recording, draw, mistakes: new Map([[0, draw.analysis?.firstMistake]]) };
}

export const fromDraws = (draws: (Recording | undefined)[], problems: Problem[] = []): Loaded => ({
  draws: draws.length > 0 && draws.every((draw) => draw !== undefined) ? draws : undefined,
  problems,
});

/** Records the first draws of a report, as many as have a level. */
export const recordDraws = (runs: readonly DrawRun[], levels: readonly DrawLevel[]): Loaded =>
  fromDraws(
    levels.slice(0, runs.length).map(({ settings = "", frames, reviews }, index) => {
      const run = runs[index] as DrawRun;
      const played = frames && playback(frames);
      if (played) return recordDraw(run, played.level, played.moves);
      const { level } = loadLevel(fromBase64(settings), PAGE_GAMES);
      const text = run.draw?.moves;
      const read = level && text !== undefined ? readMovesFile(level, utf8(text), new Problems("moves")) : undefined;
      const recording = recordDraw(run, level, read?.moves);
      return recording && { ...recording, reviews };
    }),
  );
