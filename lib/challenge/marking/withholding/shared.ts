// What the checks for withholding receive and return, and the helpers that they share.
import { basename } from "node:path/posix";
import { listed, quote } from "../../../text/wording.js";
import type { Config } from "../../config/config.js";
import type { Sender } from "../../entries/senders.js";
import type { DaysLate } from "../lateness.js";
import type { Mark } from "../mark.js";
import type { AmbiguousRule } from "../names.js";
import type { Leaders } from "../relative.js";
import type { FailedEntry, ScoredEntry, Tally } from "../tally.js";

/** Why a grade may be wrong, and what the organiser can do to settle it. */
export interface WithholdReason {
  why: string;
  remedy: string;
}

export interface Withheld extends WithholdReason {
  entrant: string;
  name: string;
}

/** One entrant's files and marks, which is all that a check may look at. */
export interface MarkedEntrant extends Tally {
  entrant: string;
  senders: Sender[];
  marks: Map<string, Mark>;
  config: Config;
  /** The rules in `challenge.json` that may have been meant for this entrant. */
  ambiguousRules: AmbiguousRule[];
  /** The paths of any LMS download that was put in the wrong place. */
  misplaced: ReadonlySet<string>;
  /** Other entrants who may be the same person. */
  namesakes: string[];
  /** Under relative scoring, who would lead each level if the files that are in doubt counted. */
  possibleLeaders: ReadonlyMap<string, Leaders>;
  /** Under relative scoring, the entries that could not be scored and so may lead their levels. */
  failedRivals: readonly FailedEntry[];
  /** The recipes that may have been handed out under other names than those in the download. */
  unwonRecipes: readonly string[];
  /** The points that the entrant would have on a level with these entries instead, or with another lateness. */
  pointsIf(level: string, entries: readonly ScoredEntry[], lateness?: (entry: ScoredEntry) => DaysLate): number;
}

/** The levels on which something unknown could change the grade: not those with an override, nor practice levels. */
export const levelsAtStake = ({ levels, marks, config }: MarkedEntrant): string[] =>
  levels.flatMap(({ id }) => (marks.get(id)?.override || config.levels.get(id)?.practice ? [] : id));

export const pointsOn = ({ marks }: MarkedEntrant, level: string): number => marks.get(level)?.points ?? 0;

export const levelIdsOf = (entries: readonly { level: string }[]): string[] => [
  ...new Set(entries.map(({ level }) => level)),
];

const MAX_NAMED = 5;

export const quotedList = (names: readonly string[], join: "and" | "or"): string =>
  listed([...names.slice(0, MAX_NAMED).map(quote), ...(names.length > MAX_NAMED ? ["more"] : [])], join);

export const quotedFiles = (files: { path: string }[], join: "and" | "or" = "and"): string =>
  quotedList(files.map(({ path }) => basename(path)).sort(), join);

export const overrideOn = ({ entrant }: MarkedEntrant, levels: string[]): string =>
  `give ${quote(entrant)} an override on ${quotedList(levels, "and")} in challenge.json`;

export function placeOrOverride(marked: MarkedEntrant, levels: string[]): string {
  const place = marked.senders.some(({ lms }) => lms) ? "Copy it, unchanged," : "Move it";
  const target = marked.config.answers
    ? `a path in entries/${marked.entrant}/ that "answers" takes, named`
    : `entries/${marked.entrant}/<level>${levels.some((id) => marked.config.programs.has(id)) ? ".py or the like" : ".txt"}`;
  return `${place} to ${target} for the level that it answers, or ${overrideOn(marked, levels)}.`;
}
