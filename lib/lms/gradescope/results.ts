// The results.json of a Gradescope autograder.
import type { Config } from "../../challenge/config/config.js";
import type { Sender } from "../../challenge/entries/senders.js";
import { type View, viewFor } from "../../challenge/exports/audience.js";
import { clutterReason } from "../../challenge/folder/paths.js";
import { markIn } from "../../challenge/marking/mark.js";
import { type Ranked, rank } from "../../challenge/marking/standings.js";
import type { Tally } from "../../challenge/marking/tally.js";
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
  leaderboard?: { name: string; value: number; order: "asc" | "desc" }[];
};

/** Left to itself, Gradescope would render a student's text as HTML. */
const FORMATS = {
  output_format: "text",
  test_output_format: "text",
  test_name_format: "text",
  stdout_visibility: "hidden",
} as const;

const MAX_LINES = 50;

function textOf(lines: readonly string[]): string {
  const rest = lines.length > MAX_LINES ? [`and ${lines.length - MAX_LINES} more lines`] : [];
  return [...lines.slice(0, MAX_LINES), ...rest].map(printable).join("\n");
}

export const resultsWith = (score: number, lines: readonly string[]): GradescopeResults => ({
  score,
  output: textOf(lines),
  ...FORMATS,
});

export interface Marking {
  sender: Sender;
  config: Config;
  /** Of this one submission. */
  tally: Tally;
  hasRecipes: boolean;
  /** Lines for the top of the page. */
  notes: string[];
  /** A file's name as the student knows it. */
  nameOf(path: string): string;
  /** What may be said of the entry that counts. */
  describe(path: string, view: View): Promise<string[]>;
}

function leaderboardOf(
  { row, effort }: Ranked,
  { sender, hasRecipes }: Marking,
  view: View,
): GradescopeResults["leaderboard"] {
  const isFrozen = Date.parse(sender.sentAt ?? "") >= (view.board?.before ?? -Infinity);
  if (!view.board || row.rank === 0 || isFrozen) return undefined;
  return [
    { name: "Points", value: row.points, order: "desc" },
    { name: hasRecipes ? "Steps over par" : "Steps", value: effort, order: "asc" },
  ];
}

export async function gradescopeResults(marking: Marking): Promise<GradescopeResults> {
  const { sender, config, tally, notes, nameOf } = marking;
  const ranked = rank(tally, config).find(({ row }) => row.entrant === sender.entrant);
  // By the time of the submission, so that a regrade shows the same.
  const view = viewFor("entrant", config, Date.parse(sender.sentAt ?? ""));
  const published = viewFor("entrant", config, Infinity);
  const tests: Test[] = [];
  for (const { id } of tally.levels) {
    const mark = ranked && markIn(ranked.row, id);
    const worth = config.levels.get(id)?.points ?? 0;
    const counted = tally.entries.find(({ path }) => path === mark?.entry);
    const hasFailed = tally.failed.some(({ level }) => level === id);
    const lines = [
      ...(hasFailed ? ["The game's plug-in failed on this level. Please tell your instructor."] : []),
      mark?.why ?? (hasFailed ? "Not played." : "No file answers this level."),
      ...(counted ? await marking.describe(counted.path, published) : []),
    ];
    const isPassed = worth > 0 ? (mark?.points ?? 0) >= worth : (counted?.summary.wins ?? 0) > 0;
    tests.push({
      name: id,
      score: mark?.points ?? 0,
      max_score: worth,
      status: isPassed ? "passed" : "failed",
      output: textOf(lines),
      visibility: view.feedbackOn(id) === "none" ? "after_published" : "visible",
    });
  }
  const unplayed = tally.skipped.flatMap(({ path, reason }) =>
    clutterReason(path) ? [] : `${nameOf(path)} was not played. ${reason}`,
  );
  return {
    ...resultsWith(ranked?.row.points ?? 0, [`${config.title}, graded for ${sender.entrant}.`, ...notes, ...unplayed]),
    tests,
    leaderboard: ranked && leaderboardOf(ranked, marking, view),
  };
}
