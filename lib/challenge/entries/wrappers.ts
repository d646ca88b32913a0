// People zip a folder, so a batch often has one or more folders around its entrants. Nothing in a zip marks those, so
// they are told by three rules:
//   1. A folder is a wrapper if it holds all that could be an entrant's work. Stray files beside it do not count.
//   2. A folder with an answer lying beside it is an entrant's own sub-folder.
//   3. If the last wrapper holds answers, and no two entrants, it is a lone entrant's folder after all.
// Where programs are taken, a folder with a main file is one entrant's, and so is a zip with one at its top.

import { isMainName, isProgramName } from "../../programs/names.js";
import type { LevelNames } from "../folder/names.js";
import { clutterReason, isZipName, pathError, splitAtZip, stemOf } from "../folder/paths.js";
import { parseCanvasName, parseDownloadName, parseMoodleName } from "./download-names.js";

/** A path's folders and file name, from some folder down. */
type Parts = readonly string[];

type Levels = Pick<LevelNames, "ids" | "equalTo"> & { programCount: number };

/** The depth of a zip that is no batch but one entrant's program, so that the zip's own name says whose it is. */
export const ONE_PROGRAM = -1;

/** Whether a name, such as "moves", says what a file is and not whose it is. */
export const isUsualStem = (stem: string): boolean =>
  /^(?:moves?|script|commands|solution|answer)[\s\d()_-]*$/i.test(stem);

/** Whether a path could be an entrant's. With several levels, only a folder, a zip or a download's name can. */
const couldBeEntrant = ([name = "", ...below]: Parts, levels: Levels): boolean =>
  levels.ids.length === 1 ||
  (levels.programCount === 1 && isProgramName(name)) ||
  below.length > 0 ||
  isZipName(name) ||
  parseDownloadName(name) !== undefined;

const isAnswer = ([name = ""]: Parts, levels: Levels): boolean =>
  !parseCanvasName(name) && (levels.equalTo(stemOf(name)) !== undefined || isUsualStem(stemOf(name)));

function soleFolder(paths: Parts[], levels: Levels): string | undefined {
  const work = paths.filter((parts) => couldBeEntrant(parts, levels));
  const folder = work[0]?.[0];
  const holdsAll = work.every((parts) => parts.length > 1 && parts[0] === folder);
  return holdsAll && folder !== undefined && !parseMoodleName(folder) ? folder : undefined;
}

const hasAnswerBeside = (folder: string, paths: Parts[], levels: Levels): boolean =>
  paths.some((parts) => parts[0] !== folder && isAnswer(parts, levels));

function isOneEntrants(paths: Parts[], levels: Levels): boolean {
  const entrants = paths.filter((parts) => couldBeEntrant(parts, levels) && !isAnswer(parts, levels));
  return paths.some((parts) => isAnswer(parts, levels)) && new Set(entrants.map(([name]) => name)).size < 2;
}

/** A main file may also be the starter that an organiser left among a download, or among the entrants' folders. */
function isOneProgram(paths: Parts[]): boolean {
  const mains = paths.filter((parts) => isMainName(parts.join("/")));
  const isDownloaded = ([name = ""]: Parts) => parseDownloadName(name) !== undefined;
  return (
    mains.some(({ length }) => length === 1) &&
    mains.filter(({ length }) => length > 1).length < 2 &&
    !paths.some(isDownloaded)
  );
}

/** How many folders only wrap the files of a batch. `programCount` is the number of levels that take programs. */
export function wrapperDepthOf(memberNames: readonly string[], names: LevelNames, programCount: number): number {
  const levels: Levels = { ids: names.ids, equalTo: (name) => names.equalTo(name), programCount };
  const outerNames = memberNames.map((name) => splitAtZip(name).outer);
  let paths = outerNames.filter((name) => !clutterReason(name) && !pathError(name)).map((name) => name.split("/"));
  for (let depth = 0; ; depth++) {
    if (programCount > 0 && isOneProgram(paths)) return depth - 1;
    const folder = soleFolder(paths, levels);
    if (folder === undefined || (depth > 0 && hasAnswerBeside(folder, paths, levels)))
      return depth > 0 && isOneEntrants(paths, levels) ? depth - 1 : depth;
    paths = paths.filter((parts) => parts.length > 1 && parts[0] === folder).map((parts) => parts.slice(1));
  }
}
