import { csvPieces } from "../../formats/csv/write.js";
import { groupBy } from "../../text/collections.js";
import type { Problem } from "../../text/problems.js";
import type { Config } from "../config/config.js";
import { sortedNaturally } from "../folder/order.js";
import { RESULT_FILES, type ResultFile } from "../folder/paths.js";
import { type LateTest, lateTest } from "../marking/lateness.js";
import { type Ranked, rank, type Standings, standingsOf } from "../marking/standings.js";
import { misplacedIn, type Tally } from "../marking/tally.js";
import { warning, warningsAbout } from "../marking/warnings.js";
import type { Withheld, WithholdReason } from "../marking/withholding/shared.js";
import { type ChallengeStatus, statusOf } from "./status.js";
import { canvasTable, resultsTable, standingsTable } from "./tables.js";

export interface Results {
  config: Config;
  ranking: Ranked[];
  standings: Standings;
  status: ChallengeStatus;
  isLate: LateTest;
  /** The text of each result file, or nothing if it should not exist. It is made on access, to save memory. */
  files: Record<ResultFile, string | undefined>;
  /** The same text in pieces, for a writer that need not hold it whole. */
  pieces: Record<ResultFile, () => Iterable<string> | undefined>;
}

export const jsonText = (value: Standings | ChallengeStatus): string => `${JSON.stringify(value, null, 2)}\n`;

const ROWS_IN_A_PIECE = 50;

/** The same text as `jsonText` gives, in pieces, so that a large class's standings need not be one string. */
function* standingsPieces(standings: Standings): Generator<string> {
  const { rows } = standings;
  const opening = '\n  "rows": [';
  const closing = "\n  ]";
  const [before, after] = jsonText({ ...standings, rows: [] }).split(`${opening}]`);
  yield before + opening;
  for (let first = 0; first < rows.length; first += ROWS_IN_A_PIECE) {
    const some = JSON.stringify({ rows: rows.slice(first, first + ROWS_IN_A_PIECE) }, null, 2);
    yield (first > 0 ? "," : "") + some.slice(`{${opening}`.length, -`${closing}\n}`.length);
  }
  yield (rows.length > 0 ? closing : "]") + after;
}

const PENDING: WithholdReason = {
  why: "Entries are still being scored, and one of them could raise anybody's grade.",
  remedy: "canvas.csv gets its grades when that is done.",
};

/**
 * Makes the result files, for `grade` and the service alike, so that they agree byte for byte. `alsoWithheld` has the
 * reasons for withholding that come from a gradebook, and `excusedIds` the Canvas users whom it excuses.
 */
export function resultsOf(
  tally: Tally,
  config: Config,
  problems: readonly Problem[],
  pending = 0,
  alsoWithheld: readonly Withheld[] = [],
  excusedIds?: ReadonlySet<string>,
): Results {
  const misplaced = misplacedIn(tally);
  const ranking = rank(tally, config, misplaced);
  const more = groupBy(alsoWithheld, ({ entrant }) => entrant);
  for (const { row, withholdReasons } of ranking)
    withholdReasons.push(...(more.get(row.entrant) ?? []).map(({ why, remedy }) => ({ why, remedy })));
  const standings = standingsOf(ranking, tally, config, pending);
  const isWaiting = pending > 0 && ranking.some(({ lms }) => lms === "canvas");
  const waiting = isWaiting ? [warning("pending", "", `${PENDING.why} ${PENDING.remedy}`)] : [];
  const withheld = ranking.flatMap(({ row: { entrant, name }, withholdReasons }) =>
    withholdReasons.map((reason) => ({ entrant, name, ...reason })),
  );
  const warnings = sortedNaturally(warningsAbout(tally, config, misplaced), ({ file }) => file);
  const status = {
    ...statusOf(tally, [...problems, ...waiting, ...warnings]),
    ...(withheld.length > 0 && { withheld }),
  };
  const graded = isWaiting ? ranking.map((ranked) => ({ ...ranked, withholdReasons: [PENDING] })) : ranking;
  const pieces: Results["pieces"] = {
    "results.csv": () => csvPieces(resultsTable(tally, ranking)),
    "standings.csv": () => csvPieces(standingsTable(standings)),
    "canvas.csv": () => {
      const students = graded.filter(({ row }) => !excusedIds?.has(row.entrant));
      const table = canvasTable(students, standings);
      return table && csvPieces(table);
    },
    "status.json": () => [jsonText(status)],
    "standings.json": () => standingsPieces(standings),
  };
  const whole = (parts?: Iterable<string>) => parts && [...parts].join("");
  const getters = RESULT_FILES.map((name) => [name, { enumerable: true, get: () => whole(pieces[name]()) }]);
  const files = Object.defineProperties({} as Results["files"], Object.fromEntries(getters));
  return { config, ranking, standings, status, isLate: lateTest(tally, config), files, pieces };
}
