// From what a program wrote to its report. `run --program`, `grade` and the service all come through here.
import type { Judge, ParsedMoves } from "../engine/judge.js";
import type { Report } from "../engine/report/report.js";
import type { Run } from "../engine/run.js";
import { isError, type Problem } from "../text/problems.js";
import type { Ending, Execution } from "./program.js";
import type { SentProgram } from "./read.js";
import { RUNTIME_VERSIONS } from "./versions.js";

/** One level that a program meets. */
export interface Draw {
  judge: Judge;
  /** A shown draw earns nothing, and its entrant sees all of it. */
  shown: boolean;
  /** The par of a level drawn from a recipe. */
  par?: number;
}

const utf8 = new TextEncoder();

const KEPT_OUTPUT_LENGTH = 16 * 1024;
const KEPT_MOVES_LENGTH = 64 * 1024;

const FAILURES: Record<Exclude<Ending, "exited">, string> = {
  crashed: "The program crashed",
  "out-of-fuel": "The program ran out of fuel",
  "out-of-memory": "The program ran out of memory",
  "too-much-output": "The program wrote too much output",
  "timed-out": "The program timed out",
};

const NOT_MOVES = "The output is not valid moves. Print only the answer, and anything else to standard error";

/** `moves` and `reading` are missing if nothing was played. */
interface Played {
  run: Run;
  problems: Problem[];
  moves?: string;
  reading?: ParsedMoves;
}

/** Plays an output as one run. Its lines are joined, and a list of several runs is refused, so a draw is one try. */
function playOutput(judge: Judge, output: string): Played {
  const written = judge.read(utf8.encode(output));
  const reading = written.joined() ?? written;
  const runCount = reading.moves?.runEnds.length ?? 0;
  if (runCount > 1)
    return { run: unplayed("too-many-runs", `The output holds ${runCount} runs, but may hold one`), problems: [] };
  const { runs, problems: all } = reading.play({ unhashed: true }).report;
  const problems = all.filter(({ file }) => file === "moves");
  const [run] = runs;
  if (!run || !reading.moves || problems.some(isError))
    return { run: unplayed("invalid-moves", output.trim() ? NOT_MOVES : "The program printed nothing"), problems };
  const moves = reading === written ? output : judge.loaded.level?.writeMoves(Array.from(reading.moves.list), false);
  return { run, problems, moves, reading };
}

const unplayed = (outcome: string, message: string): Run => ({ outcome, won: false, message, steps: 0, state: {} });

/** Bounds a report, which could otherwise hold all that a program may print on each of a hundred draws. */
function movesToKeep({ judge, shown }: Draw, { run, moves, reading }: Played): string | undefined {
  if (!moves || !reading?.moves || moves.length <= KEPT_MOVES_LENGTH) return moves;
  const start = judge.loaded.level?.writeMoves(Array.from(reading.moves.list).slice(0, run.steps), false) ?? "";
  // In some games a move is not always a step, so the shorter file must prove that it gives the same run.
  const [again] = judge.score(utf8.encode(start), { unhashed: true }).runs;
  const kept = again?.outcome === run.outcome && again.steps === run.steps ? start : moves;
  return shown || kept.length <= KEPT_MOVES_LENGTH ? kept : undefined;
}

/** The run for what a program did on one draw. It throws a `PluginError` if the game's plug-in fails. */
export function scoreExecution(draw: Draw, execution: Execution, withProgress = false): Run {
  const { judge, shown, par } = draw;
  const { ending, fuel, errors } = execution;
  const text = new TextDecoder().decode(execution.output);
  const played: Played =
    ending === "exited" ? playOutput(judge, text) : { run: unplayed(ending, FAILURES[ending]), problems: [] };
  const { run, problems, reading } = played;
  const moves = movesToKeep(draw, played);
  const progress = withProgress ? (reading ? reading.progress([run]) : 0) : undefined;
  const output = text.slice(0, KEPT_OUTPUT_LENGTH).replace(/\p{Cs}$/u, "");
  return { ...run, program: { ending, fuel }, draw: { shown, par, progress, output, errors, moves, problems } };
}

/**
 * The report of a program, with a run for each draw. `judge` is any of the draws', and says which game it is. A file that
 * is no valid program has no runs.
 */
export function programReport({ program, problems, digest }: SentProgram, judge: Judge, runs: Run[]): Report {
  const { status, inputs, problems: found, ...report } = judge.score(new Uint8Array(), { unhashed: true });
  const isBroken = status === "invalid-settings";
  const own = program ? problems : problems.map((problem): Problem => ({ ...problem, program: true }));
  return {
    ...report,
    inputs: { settings: inputs.settings, moves: digest },
    status: isBroken ? status : program ? "scored" : "invalid-moves",
    runs,
    problems: [...own, ...found.filter(({ file }) => file !== "moves")],
    ...(program && { program: { language: program.language, runtime: RUNTIME_VERSIONS[program.language] } }),
  };
}
