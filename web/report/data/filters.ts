// The report's filters. A figure and the list that it links to use the same test, so that they agree.

import type { CopyGroup } from "../../../lib/challenge/copies/finder.js";
import type { Mark } from "../../../lib/challenge/marking/mark.js";
import { markIn } from "../../../lib/challenge/marking/rows.js";
import { gapOf, measureOf, type Objective } from "../../../lib/engine/objective.js";
import type { FileResultKind } from "../../../lib/pages/report-data.js";
import type { Address } from "../../shared/address.js";
import {
  countedFile,
  type Entrant,
  type Grading,
  isEntry,
  isOfRanked,
  isRanked,
  NOT_LISTED,
  SENT_NOTHING,
  type SentFile,
} from "./grading.js";
import type { Finding } from "./surveys.js";

type Tests<Item> = Record<string, [label: string, test: (item: Item) => unknown]>;

export const ENTRANT_TESTS: Tests<Entrant> = {
  ranked: ["Ranked", isRanked],
  late: ["Late", ({ late }) => late],
  invalid: ["With an invalid file", ({ files }) => files.some(({ result }) => result.kind === "invalid")],
  unmatched: ["With an unmatched file", ({ unmatched }) => unmatched],
  withheld: ["Withheld", ({ withheld }) => withheld],
  overridden: ["With an override", ({ levels }) => Object.values(levels).some(({ override }) => override)],
  nothing: ["Sent nothing", ({ tags }) => tags.includes(SENT_NOTHING)],
  unlisted: ["Not in the gradebook", ({ tags }) => tags.includes(NOT_LISTED)],
};

const isOfKind =
  (...kinds: FileResultKind[]) =>
  ({ result }: SentFile): boolean =>
    kinds.includes(result.kind);

export const FILE_TESTS: Tests<SentFile> = {
  counted: ["Counted", ({ mark }) => mark],
  ranked: ["Of ranked entrants", (file) => isEntry(file) && isOfRanked(file)],
  late: ["Late", (file) => isEntry(file) && file.result.late],
  invalid: ["Invalid", isOfKind("invalid")],
  unmatched: ["Unmatched", isOfKind("unmatched")],
  withheld: ["Of withheld grades", ({ senders }) => senders.some(({ withheld }) => withheld)],
  unscored: ["Waiting or failed", isOfKind("unplayed", "waiting", "failed")],
  clutter: ["Clutter", isOfKind("clutter")],
};

const testIn = <Item>(tests: Tests<Item>, name = "") => (Object.hasOwn(tests, name) ? tests[name]?.[1] : undefined);

/** Filters by outcome that are offered beside the games' own outcomes. */
export const BROAD_OUTCOMES = { "any-win": "Won", "any-loss": "Not won", "no-entry": "No entry" };

function fitsOutcome(wanted: string | undefined, outcome: string | undefined, won: boolean): boolean {
  if (wanted === "any-win") return won;
  if (wanted === "any-loss") return !won && outcome !== undefined && outcome !== "invalid-moves";
  return !wanted || wanted === (outcome ?? "no-entry");
}

const isWon = (entrant: Entrant, mark: Mark | undefined): boolean => countedFile(entrant, mark)?.result.kind === "won";

export const objectiveOn = ({ data }: Grading, level: string | undefined): Objective | undefined =>
  data.levels.find(({ id }) => id === level)?.objective;

/** A mark's steps or score. Under a recipe, only the gap to an entrant's own par can be compared. */
export const comparableMeasure = (mark: Mark, objective: Objective | undefined): number =>
  mark.par === undefined ? measureOf(mark) : Math.max(gapOf(measureOf(mark), mark.par, objective), 0);

/** A range is written `10~20`, holds both ends, and may lack the second. */
function isWithin(range: string | undefined, value: number): boolean {
  if (!range) return true;
  const [least, most = least] = range.split("~");
  return value >= Number(least) && (!most || value <= Number(most));
}

export function entrantsAt(grading: Grading, { show, level, outcome, points, steps }: Address): Entrant[] {
  const ids = level ? [level] : grading.data.levels.map(({ id }) => id);
  const test = testIn(ENTRANT_TESTS, show);
  const objective = objectiveOn(grading, level);
  const fits = (entrant: Entrant, mark?: Mark) =>
    (outcome || !level ? fitsOutcome(outcome, mark?.outcome, isWon(entrant, mark)) : mark !== undefined) &&
    isWithin(steps, mark ? comparableMeasure(mark, objective) : -1);
  const isAboutMarks = level || outcome || steps;
  return (isAboutMarks || points ? grading.graded : grading.everyone).filter(
    (entrant) =>
      (!test || test(entrant)) &&
      isWithin(points, entrant.points) &&
      (!isAboutMarks || ids.some((id) => fits(entrant, markIn(entrant, id)))),
  );
}

export function filesAt({ files }: Grading, { show, level, outcome }: Address): SentFile[] {
  const test = testIn(FILE_TESTS, show) ?? isEntry;
  return files.filter(
    (file) =>
      test(file) &&
      (!level || file.result.level === level) &&
      fitsOutcome(outcome, file.result.outcome, file.result.kind === "won"),
  );
}

export const copiesOf = ({ data }: Grading, entrant: string): CopyGroup[] =>
  data.copies.filter(({ members }) => members.some((member) => member.entrant === entrant));

/** A tile is written `x,y`, and a block of them `x~x,y~y`. */
export function findingsAt(found: readonly Finding[], address: Address): Finding[] {
  const test = testIn(FILE_TESTS, address.show);
  const [across, down] = address.tile?.split(",") ?? [];
  const isThere = ({ place, mistake }: Finding) => {
    if (address.mistake) return mistake?.words === address.mistake;
    if (typeof place === "string") return place === address.place;
    return across !== undefined && isWithin(across, place.x) && isWithin(down, place.y);
  };
  return found.filter(
    (finding) =>
      isThere(finding) && (!test || test(finding.file)) && fitsOutcome(address.outcome, finding.outcome, finding.won),
  );
}
