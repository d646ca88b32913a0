import type { Report } from "../../engine/report/report.js";
import type { Run } from "../../engine/run.js";
import { ANONYMOUS, looksPrivate } from "../../text/display-name.js";
import { identityOf } from "../../text/identity.js";
import type { Config } from "../config/config.js";
import type { Row, Standings } from "../marking/standings.js";

export type Role = "organiser" | "entrant";

export interface Viewer {
  role: Role;
  /** The viewer's own name. It is missing for organisers and for the public. */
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
    /** The board counts only what was received before this time. */
    before: number;
    /** Takes out what may not be seen. */
    show(standings: Standings): Board;
    /** A row's `entrant` and `name` as they are shown. Only these may be searched or asked for. */
    namesOf(row: Names): Names;
  };
}

/** Removes the settings' hash, which could confirm a guess at the level, and their problems, which may quote it. */
const withoutSettings = (report: Report): Feedback => ({
  ...report,
  inputs: { moves: report.inputs.moves },
  problems: report.problems.filter(({ file }) => file === "moves"),
});

/**
 * All that an entrant learns of a draw that is not shown. A program reads the level, so whatever it chooses could carry
 * the level out: its text, and also its steps, score and final state.
 */
const asOutcome = ({ outcome, won, program }: Run): Run => ({
  outcome,
  won,
  message: won ? "Won" : `Not won (${outcome})`,
  steps: 0,
  state: {},
  program,
});

const withoutHiddenDraws = (report: Report): Report =>
  report.runs[0]?.program
    ? { ...report, runs: report.runs.map((run) => (run.draw?.shown ? run : asOutcome(run))) }
    : report;

/** Removes the paths from a row, and the reasons for withholding, which name files too. */
function withoutPaths({ withheld: _, ...row }: Row): Row {
  const marks = Object.entries(row.levels).map(([level, { entry: _, ...mark }]) => [level, mark]);
  return { ...row, levels: Object.fromEntries(marks) };
}

type Names = Pick<Row, "entrant" | "name">;

function displayName({ entrant, name }: Names, config: Config): string {
  return config.entrants.get(entrant)?.name || (looksPrivate(name) ? ANONYMOUS : name);
}

/** A row as other entrants see it. The fields are listed, so that a new one stays private until it is added here. */
function asOthersSeeIt({ rank, points, steps, score, levels }: Row, name: string): Row {
  const marks = Object.entries(levels).map(
    ([level, { points, steps, score, par, outcome, draws, progress, override }]) => [
      level,
      { points, steps, score, par, outcome, draws, progress, override: override && { points: override.points } },
    ],
  );
  return {
    rank,
    entrant: name,
    name,
    points,
    steps,
    score,
    late: false,
    unmatched: 0,
    levels: Object.fromEntries(marks),
  };
}

/** The one place that decides what each audience may see. */
export function viewFor(role: Role, config: Config, now: number, entrant?: string): View {
  if (role === "organiser") {
    return {
      feedback: "replay",
      seesBriefs: true,
      feedbackOn: () => "replay",
      report: (_, report) => report,
      board: { before: Infinity, show: (standings) => standings, namesOf: (row) => row },
    };
  }
  const isOpen = now >= (config.opensAt ?? -Infinity);
  const isRevealed = now >= (config.revealAt ?? Infinity);
  const feedback = config.feedback === "none" && isRevealed ? "outcome" : config.feedback;
  const feedbackOn = (level: string) => (config.levels.get(level)?.practice ? "replay" : feedback);
  const freezeAt = isRevealed ? Infinity : (config.freezeAt ?? Infinity);
  const isOwn = (row: Names) => entrant !== undefined && identityOf(row.entrant) === identityOf(entrant);
  const namesOf = (row: Names): Names => {
    const name = displayName(row, config);
    // The viewer's own row is spelled as in their token, since a program looks for it by that name.
    return entrant !== undefined && isOwn(row)
      ? { entrant, name: name === ANONYMOUS ? row.name : name }
      : { entrant: name, name };
  };
  const shownRow = (row: Row): Row => {
    if (isOwn(row)) return withoutPaths({ ...row, ...namesOf(row) });
    const shown = asOthersSeeIt(row, displayName(row, config));
    // A display name may equal the viewer's id, which must find only their own row.
    return isOwn(shown) ? { ...shown, entrant: `${shown.name} (another entrant)` } : shown;
  };
  const show = ({ pending: _, unranked: __, rows, ...rest }: Standings): Board => ({
    ...rest,
    frozenAt: now >= freezeAt ? new Date(freezeAt).toISOString() : undefined,
    rows: rows.map(shownRow),
  });
  return {
    feedback,
    seesBriefs: isOpen,
    feedbackOn,
    report(level, whole) {
      if (feedbackOn(level) === "none") return undefined;
      const report = withoutHiddenDraws(whole);
      // A broken level's problems are hidden, since those of a recipe may quote its seed.
      return feedbackOn(level) === "replay" && report.status !== "invalid-settings" ? report : withoutSettings(report);
    },
    board: isOpen && feedback !== "none" ? { before: freezeAt, show, namesOf } : undefined,
  };
}

/** Whether entrants may see a level's answer. They could pass it on, so it waits until the last extension has ended. */
export function isAnswerPublic({ levels, closesAt, extensions }: Config, level: string, now: number): boolean {
  const deadlines = [closesAt ?? Infinity, ...extensions.values()];
  return Boolean(levels.get(level)?.practice) || deadlines.every((deadline) => now > deadline);
}
