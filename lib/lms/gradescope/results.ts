// The results.json of a Gradescope autograder.

import type { Config } from "../../challenge/config/config.js";
import { membersOf, type Sender } from "../../challenge/entries/senders.js";
import { type View, viewFor } from "../../challenge/exports/audience.js";
import { clutterReason } from "../../challenge/folder/paths.js";
import { isWin } from "../../challenge/marking/attempts.js";
import { markIn } from "../../challenge/marking/rows.js";
import { levelsOf, type Ranked, rank } from "../../challenge/marking/standings.js";
import type { ScoredEntry, Tally } from "../../challenge/marking/tally.js";
import { totalObjective } from "../../challenge/marking/total.js";
import { measureOf } from "../../engine/objective.js";
import { identityOf } from "../../text/identity.js";
import { printable } from "../../text/wording.js";

interface Test {
  name: string;
  score: number;
  max_score?: number;
  status?: "passed" | "failed";
  output?: string;
  visibility: "visible" | "after_published";
}

export type GradescopeResults = typeof FORMATS & {
  score: number;
  output: string;
  tests?: Test[];
  /** Gradescope hands this back with the later submissions. */
  extra_data?: { isNoAttempt: true };
  leaderboard?: { name: string; value: number; order: "asc" | "desc" }[];
};

/** Asks for plain text, since Gradescope would otherwise render a student's text as HTML. */
const FORMATS = {
  output_format: "text",
  test_output_format: "text",
  test_name_format: "text",
  stdout_visibility: "hidden",
} as const;

const PLUGIN_FAILED = "The game's plug-in failed on it. Please tell your instructor.";

const NO_ATTEMPT = "No program could be run, so this used no attempt.";

const MAX_LINES = 50;

function textOf(lines: readonly string[], most = MAX_LINES): string {
  const rest = lines.length > most ? [`and ${lines.length - most} more lines`] : [];
  return [...lines.slice(0, most), ...rest].map(printable).join("\n");
}

export const resultsWith = (score: number, lines: readonly string[]): GradescopeResults => ({
  score,
  output: textOf(lines),
  ...FORMATS,
});

export interface Marking {
  sender: Sender;
  config: Config;
  /** The tally of this one submission. */
  tally: Tally;
  hasRecipes: boolean;
  /** Lines for the top of the page. */
  notes: string[];
  /** A file's name as the student knows it. */
  nameOf(path: string): string;
  /** The lines that the student may be shown about the entry that counts. */
  describe(path: string, view: View): Promise<string[]>;
}

function leaderboardOf(
  { row, tieBreak }: Ranked,
  { sender, config, tally, hasRecipes }: Marking,
  view: View,
): GradescopeResults["leaderboard"] {
  const isFrozen = Date.parse(sender.sentAt ?? "") >= (view.board?.before ?? -Infinity);
  const isHidden = membersOf(sender).some((member) => config.entrants.get(member)?.status);
  if (!view.board || isHidden || isFrozen) return undefined;
  const objective = totalObjective(levelsOf(tally, config));
  return [
    { name: "Points", value: row.points, order: "desc" },
    hasRecipes
      ? { name: objective ? "Gap to par" : "Steps over par", value: tieBreak, order: "asc" }
      : { name: objective ? "Score" : "Steps", value: measureOf(row), order: objective === "max" ? "desc" : "asc" },
  ];
}

function membersRanked({ sender, config }: Marking, tally: Tally): (Ranked | undefined)[] {
  const byEntrant = new Map(rank(tally, config).map((ranked) => [identityOf(ranked.row.entrant), ranked]));
  return membersOf(sender).map((member) => byEntrant.get(identityOf(member)));
}

const asIfLost = (tally: Tally): Tally => ({
  ...tally,
  entries: tally.entries.map(({ summary, ...entry }) => ({
    ...entry,
    summary: { ...summary, wins: 0, draws: summary.draws?.map((draw) => ({ ...draw, won: false })) },
  })),
});

/** The row that the submitters share. Gradescope cannot mark a score as unsure, so a withheld grade throws. */
function releasedRow(marking: Marking): Ranked | undefined {
  const { config, tally } = marking;
  const members = membersRanked(marking, tally);
  // A submission without a score uses no attempt. If only losses were withheld, a student could retry until they won.
  const losers = config.maxAttempts === undefined ? [] : membersRanked(marking, asIfLost(tally));
  const reasons = new Set(
    [...members, ...losers].flatMap((ranked) => ranked?.withholdReasons.map(({ why }) => why) ?? []),
  );
  if (new Set(members.map((ranked) => ranked?.row.points ?? 0)).size > 1)
    reasons.add("The members of the group have different overrides, and Gradescope takes one score.");
  if (reasons.size === 0) return members[0];
  throw new Error(`${[...reasons].join(" ")} Have it submitted again, or enter the grade by hand.`);
}

/** Makes the contents of results.json. It throws if the grade is withheld. */
export async function gradescopeResults(marking: Marking): Promise<GradescopeResults> {
  const { sender, config, tally, notes, nameOf } = marking;
  const ranked = releasedRow(marking);
  // The view is that at the time of submission, so that a regrade shows the same.
  const view = viewFor("entrant", config, Date.parse(sender.sentAt ?? ""));
  const published = viewFor("entrant", config, Infinity);
  const tests: Test[] = [];
  for (const { id } of tally.levels) {
    const mark = ranked && markIn(ranked.row, id);
    const maxPoints = config.levels.get(id)?.points ?? 0;
    const counted = tally.entries.find(({ path }) => path === mark?.entry);
    const lines = [
      mark?.why ?? "No file answers this level.",
      ...(counted ? await marking.describe(counted.path, published) : []),
      ...tally.entries.flatMap(({ level, path, summary }) =>
        level !== id || path === counted?.path
          ? []
          : `${nameOf(path)} ${summary.status === "invalid-moves" ? "is invalid, and " : ""}does not count.`,
      ),
    ];
    const isPassed = maxPoints > 0 ? (mark?.points ?? 0) >= maxPoints : counted && isWin(counted, config);
    tests.push({
      name: id,
      score: mark?.points ?? 0,
      max_score: maxPoints,
      status: isPassed ? "passed" : "failed",
      // A program's lines are bounded by its draws, and each is worth reading.
      output: textOf(lines, counted?.summary.draws && Infinity),
      visibility: view.feedbackOn(id) === "none" ? "after_published" : "visible",
    });
  }
  const unplayed = [...tally.skipped, ...tally.failed.map(({ path }) => ({ path, reason: PLUGIN_FAILED }))].flatMap(
    ({ path, reason }) => (clutterReason(path) ? [] : `${nameOf(path)} was not played. ${reason}`),
  );
  const isRefused = ({ level, summary }: ScoredEntry) =>
    config.programs.has(level) && summary.status === "invalid-moves";
  const isNoAttempt = config.maxAttempts !== undefined && tally.entries.length > 0 && tally.entries.every(isRefused);
  const heading = [`${config.title}, graded for ${sender.entrant}.`, ...(isNoAttempt ? [NO_ATTEMPT] : notes)];
  return {
    ...resultsWith(ranked?.row.points ?? 0, [...heading, ...unplayed]),
    ...(isNoAttempt && { extra_data: { isNoAttempt } }),
    tests,
    leaderboard: ranked && leaderboardOf(ranked, marking, view),
  };
}
