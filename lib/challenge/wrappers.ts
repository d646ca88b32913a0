import { parseCanvasName } from "./canvas-names.js";
import type { LevelNames } from "./level-names.js";
import { parseDownloadName, parseMoodleName } from "./lms.js";
import { clutterReason, isZipName, pathFault, splitAtZip, stemOf } from "./paths.js";

/** A name that says what a file is, and not whose. */
export const isUsualStem = (stem: string): boolean =>
  /^(?:moves?|script|commands|solution|answer)[\s\d()_-]*$/i.test(stem);

/** How many folders only wrap the files of a batch. One that holds a lone entrant's answers is no wrapper. */
export function wrapperDepthOf(memberNames: readonly string[], levels: LevelNames): number {
  const outerNames = memberNames.map((name) => splitAtZip(name).outer);
  const all = outerNames.filter((name) => !clutterReason(name) && !pathFault(name)).map((name) => name.split("/"));
  const couldBeEntrant = (parts: string[], at: number) => {
    const name = parts[at] ?? "";
    const isFolder = parts.length > at + 1 || (parts.length > at && isZipName(name));
    return levels.ids.length === 1 || isFolder || Boolean(parseDownloadName(name));
  };
  const isAnswer = (name: string) =>
    !parseCanvasName(name) && (levels.equalTo(stemOf(name)) !== undefined || isUsualStem(stemOf(name)));

  // A stray file beside the wrapper, or in it, must not turn a whole class into one entrant.
  let [paths, depth] = [all, 0];
  for (; ; depth++) {
    const owned = paths.filter((parts) => couldBeEntrant(parts, depth));
    const folder = owned[0]?.[depth];
    if (folder === undefined || parseMoodleName(folder)) break;
    if (!owned.every((parts) => parts.length > depth + 1 && parts[depth] === folder)) break;
    const hasAnswerBeside = depth > 0 && paths.some((parts) => isAnswer(parts[depth] ?? "") && parts[depth] !== folder);
    if (hasAnswerBeside) break;
    paths = owned;
  }
  if (depth === 0) return 0;
  const namesOf = (some: string[][]) => [...new Set(some.map((parts) => parts[depth] ?? ""))];
  const answers = namesOf(paths).filter(isAnswer);
  const entrants = namesOf(paths.filter((parts) => couldBeEntrant(parts, depth))).filter((name) => !isAnswer(name));
  return answers.length > 0 && entrants.length < 2 ? depth - 1 : depth;
}
