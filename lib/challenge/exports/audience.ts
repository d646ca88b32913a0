import type { Report } from "../../engine/report/report.js";
import type { Config } from "../config/config.js";
import type { Row, Standings } from "../marking/standings.js";

export type Role = "organiser" | "entrant";

export interface Viewer {
  role: Role;
  /** Missing for organisers, and for the public, who see what any entrant sees of the others. */
  entrant?: string;
}

export type Feedback = Omit<Report, "inputs"> & { inputs: { settings?: string; moves: string } };

export type Board = Omit<Standings, "pending"> & { pending?: number; frozenAt?: string };

/** What somebody may see of a challenge at one moment. */
export interface View {
  feedback: Config["feedback"];
  /** Whether the levels' ids and briefs may be seen. */
  seesBriefs: boolean;
  /** How much is shown of one level, and of the reports made on it. With `replay`, that is also its file. */
  feedbackOn(level: string): Config["feedback"];
  report(level: string, report: Report): Feedback | undefined;
  board?: {
    /** It counts only what was received before this time. */
    before: number;
    /** Takes out what may not be seen. */
    show(standings: Standings): Board;
    /** Whether a row's `entrant` is shown as it is, and so may be asked for. */
    showsIdOf(row: Pick<Row, "entrant" | "name">): boolean;
  };
}

/** The hash would confirm a guess at the level, and its problems may quote it. */
const withoutSettings = (report: Report): Feedback => ({
  ...report,
  inputs: { moves: report.inputs.moves },
  problems: report.problems.filter(({ file }) => file === "moves"),
});

/** Doubts name files too. */
function withoutPaths({ withheld: _, ...row }: Row): Row {
  const marks = Object.entries(row.levels).map(([level, { entry: _, ...mark }]) => [level, mark]);
  return { ...row, levels: Object.fromEntries(marks) };
}

/** A student's id, and what was late or unmatched among their files, are their own affair. */
function asOthersSeeIt(row: Row): Row {
  const marks = Object.entries(row.levels).map(([level, { daysLate: _, why: __, ...mark }]) => [level, mark]);
  return { ...row, entrant: row.name, late: false, unmatched: 0, levels: Object.fromEntries(marks) };
}

/** The one place that decides what each audience may see. */
export function viewFor(role: Role, config: Config, now: number, entrant?: string): View {
  if (role === "organiser") {
    return {
      feedback: "replay",
      seesBriefs: true,
      feedbackOn: () => "replay",
      report: (_, report) => report,
      board: { before: Infinity, show: (standings) => standings, showsIdOf: () => true },
    };
  }
  const isOpen = now >= (config.opensAt ?? -Infinity);
  const isRevealed = now >= (config.revealAt ?? Infinity);
  const feedback = config.feedback === "none" && isRevealed ? "outcome" : config.feedback;
  const feedbackOn = (level: string) => (config.levels.get(level)?.practice ? "replay" : feedback);
  const freezeAt = isRevealed ? Infinity : (config.freezeAt ?? Infinity);
  const show = ({ pending: _, unranked: __, rows, ...rest }: Standings): Board => ({
    ...rest,
    frozenAt: now >= freezeAt ? new Date(freezeAt).toISOString() : undefined,
    rows: rows.map((row) => withoutPaths(row.entrant === entrant ? row : asOthersSeeIt(row))),
  });
  return {
    feedback,
    seesBriefs: isOpen,
    feedbackOn,
    report(level, report) {
      if (feedbackOn(level) === "none") return undefined;
      // What is wrong with a recipe may lie beside its seed.
      return feedbackOn(level) === "replay" && report.status !== "invalid-settings" ? report : withoutSettings(report);
    },
    board:
      isOpen && feedback !== "none"
        ? { before: freezeAt, show, showsIdOf: (row) => row.entrant === entrant || row.entrant === row.name }
        : undefined,
  };
}
