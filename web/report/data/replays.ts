import { Analyst } from "../../../lib/engine/analyse/analyst.js";
import type { Level, Moves } from "../../../lib/engine/game.js";
import { loadLevel } from "../../../lib/engine/load.js";
import { unpackMoves } from "../../../lib/engine/moves/packed.js";
import { bestRunIndex } from "../../../lib/engine/objective.js";
import { PluginError, unlessPluginFails } from "../../../lib/engine/plugins/calls.js";
import { findBest } from "../../../lib/engine/solve/best.js";
import { movesOfDense } from "../../../lib/pages/dense-moves.js";
import type { DrawRun } from "../../../lib/pages/replay-data.js";
import type { Details, ReportData } from "../../../lib/pages/report-data.js";
import { unpackDraws } from "../../../lib/pages/report-draws.js";
import { memoized } from "../../../lib/text/collections.js";
import { type Recording, record, recordDraw } from "../../replay/recording.js";
import { fromBase64 } from "../../shared/bytes.js";
import { PAGE_GAMES } from "../../shared/games.js";
import type { SentFile } from "./grading.js";

/** A fraction of the solver's budget. A longer search could freeze the page for seconds. */
const QUICK_SEARCH = 1 / 256;

/** Gives nothing if a plug-in fails, as one may on a route that only a search takes. */
function undefinedIfPluginFails<Value>(work: () => Value): Value | undefined {
  const value = unlessPluginFails(work);
  return value instanceof PluginError ? undefined : value;
}

let lines: string[] | undefined;

/** Details are read only when they are looked at, so that the page opens quickly. */
export function detailsOf({ index }: SentFile): Details {
  lines ??= document.getElementById("replays")?.textContent?.split("\n");
  const line = lines?.[index] || "{}";
  return line.startsWith("{") ? JSON.parse(line) : { moves: line };
}

const levelFrom = memoized((settings: string) => loadLevel(fromBase64(settings), PAGE_GAMES).level);

export function levelOf({ levels }: ReportData, id: string | undefined): Level | undefined {
  const settings = levels.find((level) => level.id === id)?.settings;
  return settings === undefined ? undefined : levelFrom(settings);
}

const movesFrom = (level: Level, moves: NonNullable<Details["moves"]>): Moves =>
  typeof moves === "string" ? movesOfDense(moves, level.moveNames ?? []) : unpackMoves(level, moves);

export function recordingOf(data: ReportData, file: SentFile): Recording | undefined {
  const { moves, settings } = detailsOf(file);
  const level = settings ? levelFrom(settings) : levelOf(data, file.result.level);
  return level && moves ? record(level, movesFrom(level, moves)) : undefined;
}

/** A program's draws. Any other file has none. */
export const drawsOf = memoized((file: SentFile): DrawRun[] => {
  const { draws } = detailsOf(file);
  return draws ? unpackDraws(draws) : [];
});

export function drawRecordingsOf({ levels }: ReportData, file: SentFile): (Recording | undefined)[] {
  const settings = levels.find(({ id }) => id === file.result.level)?.draws;
  const kept = detailsOf(file).draws?.moves;
  return drawsOf(file).map((draw, index) => {
    const level = levelFrom(settings?.[index] ?? "");
    const moves = kept?.[index];
    return recordDraw(draw, level, level && moves ? movesFrom(level, moves) : undefined);
  });
}

const analystOf = memoized((level: Level) => new Analyst(level));

export const isQuickToSolve = memoized(
  (level: Level) =>
    undefinedIfPluginFails(() => findBest(level, undefined, { share: QUICK_SEARCH }))?.result !== "unknown",
);

/** The best win. Without one it is the run that earned partial credit, or else the first. */
export function countedRun({ level, moves, runs }: Recording, { mark }: SentFile): number {
  const isByProgress = mark?.progress && runs.length > 1;
  const shares = isByProgress ? undefinedIfPluginFails(() => analystOf(level).progressOf(moves, runs)) : undefined;
  return bestRunIndex(runs, level.objective, (index) => shares?.[index]);
}

/** One run's moves, as if they were a file of their own. */
export function movesOfRun({ list, runEnds, label }: Moves, run: number): Moves {
  const first = runEnds[run - 1] ?? 0;
  const end = runEnds[run] ?? 0;
  const own = Array.prototype.slice.call(list, first, end);
  return { list: own, runEnds: [own.length], label: (index) => label(first + index) };
}

export const analysisOf = ({ level, moves, runs }: Recording, run: number) =>
  undefinedIfPluginFails(() => analystOf(level).analyse(movesOfRun(moves, run), runs.slice(run, run + 1))[0]);
