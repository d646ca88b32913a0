import type { Results } from "../challenge/exports/results.js";
import type { Graded } from "../challenge/grade.js";
import { gameOfLevel, type OpenLevel } from "../challenge/levels/levels.js";
import type { Tally } from "../challenge/marking/tally.js";
import type { Game, Moves } from "../engine/game.js";
import type { Judge } from "../engine/judge.js";
import { type PackedMoves, packMoves } from "../engine/moves/packed.js";
import type { Run } from "../engine/run.js";
import type { Draw } from "../programs/score.js";
import { MIB } from "../text/limits.js";
import { denseMoves } from "./dense-moves.js";
import { keptMovesOf } from "./draws.js";
import { base64Of, pageJson, renderPage } from "./html.js";
import type { Details, ReportData } from "./report-data.js";
import { packDraws } from "./report-draws.js";
import { reportTables } from "./report-tables.js";

/** Beyond these a browser would struggle with the page, so entries are listed without their replay. */
const MAX_REPLAY_BYTES = 5 * MIB;
const MAX_PROGRAM_REPLAY_BYTES = MIB / 4;
const ROOM_FOR_REPLAYS = 96 * MIB;
const ROOM_FOR_LEVELS = 64 * MIB;
/** A file with more unplayed moves than this keeps only those that were played. */
const MAX_UNPLAYED_MOVES = 10_000;
const PIECE_LENGTH = 50_000;

/** Marks where the details go in the page. JSON never holds this character unescaped. */
const PLACE_OF_DETAILS = "\0";

const lengthOf = (texts: PackedMoves): number =>
  texts.reduce((sum, text) => sum + (typeof text === "string" ? text.length : lengthOf(text)), 0);

/**
 * An entry's moves in a compact form, or nothing if they exceed `room`. Each form is measured before a longer one is
 * made.
 */
function movesOf(judge: Judge, moves: Moves | undefined, runs: readonly Run[], room: number): Details["moves"] {
  const played = runs.reduce((sum, run) => sum + run.steps + 1, 0);
  if (!moves || runs.length === 0 || played > room) return undefined;
  const dense = moves.list.length - played <= MAX_UNPLAYED_MOVES && denseMoves(moves, judge.loaded.level?.moveNames);
  const packed = dense || packMoves(moves, runs);
  return (typeof packed === "string" ? packed.length : lengthOf(packed)) > room ? undefined : packed;
}

function detailsOfDraws(runs: readonly Run[], draws: readonly Draw[], room: number): Details["draws"] {
  const moves = runs.map((run, index) => {
    const { judge } = draws[index] as Draw;
    return movesOf(judge, keptMovesOf(judge, run)?.moves, [run], room / runs.length) ?? null;
  });
  return { ...packDraws(runs), moves };
}

/** An entry's line of details. The warnings of the challenge's levels are left out, since the page shows them once. */
function lineOf(graded: Graded, met: readonly Draw[] | undefined, room: number): string {
  const { entry, judge, par, report } = graded;
  const moves = movesOf(judge, graded.moves, report.runs, room);
  const draws = met && detailsOfDraws(report.runs, met, Math.min(room, MAX_PROGRAM_REPLAY_BYTES));
  const settings =
    moves && (par !== undefined || entry.settings) && judge.settings instanceof Uint8Array
      ? base64Of(judge.settings)
      : undefined;
  const own = report.problems.filter(({ file }) => entry.settings || file === "moves");
  const problems = own.length > 0 ? own : undefined;
  if (typeof moves === "string" && !settings && !problems) return moves;
  const whole = pageJson({ moves, settings, problems, draws } satisfies Details);
  const line = whole.length <= room ? whole : pageJson({ problems });
  return line.length <= room ? line : "";
}

/** Builds the class report while entries are graded, keeping little of each. */
export class ClassReport {
  /** The lines of details, kept as bytes, which cost the garbage collector less than strings. */
  readonly #pieces: Uint8Array[] = [];
  /** The games of the settings that entries bring. */
  readonly #ownGames = new Set<Game>();
  /** By level, the draws that programs have met. */
  readonly #draws = new Map<string, Draw[]>();
  #latest = "";
  #roomLeft = ROOM_FOR_REPLAYS;

  constructor(private readonly levels: readonly OpenLevel[]) {}

  /** Adds an entry. Entries must be added in the order of the tally. */
  add(graded: Graded): void {
    const { entry, report, judge } = graded;
    if (entry.settings && judge.loaded.game) this.#ownGames.add(judge.loaded.game);
    const draws = report.runs[0]?.program && this.levels.find(({ id }) => id === entry.level)?.draws();
    if (draws) this.#draws.set(entry.level, draws);
    const line = lineOf(graded, draws, Math.min(MAX_REPLAY_BYTES, this.#roomLeft));
    this.#roomLeft -= line.length;
    this.#latest += `${line}\n`;
    if (this.#latest.length < PIECE_LENGTH) return;
    this.#pieces.push(Buffer.from(this.#latest));
    this.#latest = "";
  }

  /** The page, in pieces. */
  render(
    assets: string,
    tally: Tally,
    results: Results,
    extras: Pick<ReportData, "problems" | "copies" | "tables" | "listed">,
  ): (string | Uint8Array)[] {
    const { title, levels: levelRules } = results.standings;
    let room = ROOM_FOR_LEVELS;
    const settingsOf = (judge?: Judge) => {
      const settings = judge?.loaded.level && judge.settings;
      const fits = settings instanceof Uint8Array && settings.length <= room;
      if (fits) room -= settings.length;
      return fits ? base64Of(settings) : undefined;
    };
    const levels = levelRules.map((rules, index) => {
      const { id, judge, recipe, program } = this.levels[index] as OpenLevel;
      const draws = program && (this.#draws.get(id) ?? []).map((draw) => settingsOf(draw.judge) ?? null);
      return { ...rules, isRecipe: recipe && true, settings: draws ? undefined : settingsOf(judge), draws };
    });
    const data: ReportData = { view: "report", title, levels, ...reportTables(tally, results), ...extras };
    const games = [...new Set([...this.levels.flatMap((level) => gameOfLevel(level) ?? []), ...this.#ownGames])];
    const { html } = renderPage(assets, data, games, { replays: PLACE_OF_DETAILS });
    const place = html.indexOf(PLACE_OF_DETAILS);
    return [html.slice(0, place), ...this.#pieces, this.#latest, html.slice(place + 1)];
  }
}
