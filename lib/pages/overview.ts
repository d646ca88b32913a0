import type { Results } from "../challenge/exports/results.js";
import type { Graded } from "../challenge/grade.js";
import { gameOfLevel, type OpenLevel } from "../challenge/levels/levels.js";
import { type PackedMoves, packMoves } from "../engine/moves/packed.js";
import { MIB } from "../text/limits.js";
import { base64Of, pageJson, renderPage } from "./html.js";
import { type Ending, type EntryRow, MARKS } from "./report-data.js";

/** Beyond these a browser would struggle with the page, so entries are listed without their replay. */
const MAX_REPLAY_BYTES = 5 * MIB;
const ROOM_FOR_REPLAYS = 96 * MIB;
const ROOM_FOR_LEVELS = 64 * MIB;
const MAX_ENDINGS = 50_000;

const lengthOf = (texts: PackedMoves): number =>
  texts.reduce((sum, text) => sum + (typeof text === "string" ? text.length : lengthOf(text)), 0);

const isSmall = (coordinate: number): boolean => Number.isInteger(coordinate) && Math.abs(coordinate) < 15_000;

/** A number where one will do, as making and hashing a text for each run takes a fiftieth of a grading. */
function keyOf(place: Ending["place"]): string | number {
  if (typeof place === "string") return place;
  const { x, y } = place;
  return isSmall(x) && isSmall(y) ? y * 30_000 + x : `${x},${y}`;
}

/** Empty if it would not fit. Each form is measured before the next is made, which may be many times as long. */
function replayOf({ moves, judge, par, report: { runs } }: Graded, room: number): string {
  if (!moves || runs.length === 0 || runs.reduce((sum, run) => sum + run.steps + 1, 0) > room) return "";
  const packed = packMoves(moves, runs);
  if (lengthOf(packed) > room) return "";
  const isOwnLevel = par !== undefined && judge.settings instanceof Uint8Array;
  const json = pageJson(isOwnLevel ? { settings: base64Of(judge.settings as Uint8Array), packed } : packed);
  return json.length > room ? "" : json;
}

/** Gathers the grading report's page while entries are graded, keeping little of each. */
export class Overview {
  readonly #entries: EntryRow[] = [];
  readonly #replays: string[] = [];
  readonly #levels: Map<string, OpenLevel & { endings: Map<string | number, Ending> }>;
  #roomLeft = ROOM_FOR_REPLAYS;

  constructor(levels: readonly OpenLevel[]) {
    this.#levels = new Map(levels.map((level) => [level.id, { ...level, endings: new Map() }]));
  }

  add(graded: Graded): void {
    const { entry, summary, report } = graded;
    const { path, sender, level } = entry;
    const marks =
      (summary.wins > 0 ? MARKS.won : summary.status === "invalid-moves" ? MARKS.invalid : "") +
      (sender.late ? MARKS.late : "");
    this.#entries.push([path, sender.entrant, level, summary.outcome ?? summary.status, summary.message, marks]);
    const replay = replayOf(graded, Math.min(MAX_REPLAY_BYTES, this.#roomLeft));
    this.#replays.push(replay);
    this.#roomLeft -= replay.length;

    const { judge, recipe, endings } = this.#levels.get(level) ?? {};
    for (const run of recipe ? [] : report.runs) {
      const place = judge?.loaded.level?.locate(run) ?? "";
      const key = keyOf(place);
      const ending = endings?.get(key);
      if (ending) ending.runs++;
      else if (endings && endings.size < MAX_ENDINGS) endings.set(key, { place, runs: 1 });
    }
  }

  render(assets: string, { standings, status }: Pick<Results, "standings" | "status">): string {
    let room = ROOM_FOR_LEVELS;
    const levels = Array.from(this.#levels.values(), ({ id, judge, recipe, endings }) => {
      const settings = judge?.loaded.level && judge.settings;
      const fits = settings instanceof Uint8Array && settings.length <= room;
      if (fits) room -= settings.length;
      return {
        id,
        isRecipe: recipe && true,
        settings: fits ? base64Of(settings) : undefined,
        endings: [...endings.values()],
      };
    });
    return renderPage(
      assets,
      { view: "report", standings, status, entries: this.#entries, levels },
      [...new Set([...this.#levels.values()].flatMap((level) => gameOfLevel(level) ?? []))],
      this.#replays.join("\n"),
    ).html;
  }
}
