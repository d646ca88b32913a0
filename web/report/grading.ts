import { everyRow } from "../../lib/challenge/marking/mark.js";
import type { Level } from "../../lib/engine/game.js";
import { loadLevel } from "../../lib/engine/load.js";
import { unpackMoves } from "../../lib/engine/moves/packed.js";
import { MARKS, type ReportData } from "../../lib/pages/report-data.js";
import { type Recording, record } from "../replay/recording.js";
import { fromBase64 } from "../shared/bytes.js";
import { PAGE_GAMES } from "../shared/games.js";

export interface Entry {
  index: number;
  path: string;
  entrant: string;
  level: string;
  outcome: string;
  message: string;
  won: boolean;
  invalid: boolean;
  late: boolean;
}

/** The page's data. Levels and moves are read only when they are looked at, so that it opens quickly. */
export class Grading {
  readonly entries: Entry[];
  #replays?: string[];

  constructor(readonly data: ReportData) {
    const counted = everyRow(data.standings).flatMap(({ levels }) => Object.values(levels));
    const penalised = new Set(counted.flatMap(({ entry, daysLate }) => (daysLate ? entry : [])));
    this.entries = data.entries.map(([path, entrant, level, outcome, message, marks], index) => {
      const [won, invalid, late] = [
        marks.includes(MARKS.won),
        marks.includes(MARKS.invalid),
        marks.includes(MARKS.late) || penalised.has(path),
      ];
      return { index, path, entrant, level, outcome, message, won, invalid, late };
    });
  }

  level(id: string): Level | undefined {
    const settings = this.data.levels.find((level) => level.id === id)?.settings;
    return settings === undefined ? undefined : loadLevel(fromBase64(settings), PAGE_GAMES).level;
  }

  recording(entry: Entry): Recording | undefined {
    this.#replays ??= document.getElementById("replays")?.textContent?.split("\n");
    const line = JSON.parse(this.#replays?.[entry.index] || "null");
    const level = line?.settings ? loadLevel(fromBase64(line.settings), PAGE_GAMES).level : this.level(entry.level);
    return level && line ? record(level, unpackMoves(level, line.packed ?? line)) : undefined;
  }
}
