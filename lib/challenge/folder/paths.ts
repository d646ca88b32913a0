import { isHidden, isMadeBySystem } from "../../formats/system-files.js";

export const REPORT_JSON = ".report.json";
export const REPORT_TEXT = ".report.txt";
/** The result files, in the order in which they are published. */
export const RESULT_FILES = ["results.csv", "standings.csv", "canvas.csv", "standings.json", "status.json"] as const;
export type ResultFile = (typeof RESULT_FILES)[number];
export const OVERVIEW_PAGE = "index.html";
export const SIMILAR_TABLE = "similar.csv";
export const FILLED_GRADEBOOK = "gradebook.csv";

const MAX_PATH_BYTES = 800;
const MAX_PART_BYTES = 240;

const REPORT_SUFFIX = /\.report\.(?:json|txt)$/;
const RESERVED_AT_TOP: readonly string[] = [...RESULT_FILES, OVERVIEW_PAGE, SIMILAR_TABLE, FILLED_GRADEBOOK];

export const isZipName = (name: string): boolean => /\.zip$/i.test(name);

/** A name without its extension. It removes both from `a.json.txt`, which Windows makes by hiding extensions. */
export const stemOf = (name: string): string => name.replace(/(?<=[^/])(?:\.json|\.txt)?\.[a-z][a-z\d]{0,9}$/i, "");

export const foldersAbove = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));

/** The path of the entry that a report file belongs to. */
export const entryPathOf = (report: string): string | undefined =>
  REPORT_SUFFIX.test(report) ? report.replace(REPORT_SUFFIX, "") : undefined;

/** Splits a path after the first zip that it passes through. */
export function splitAtZip(path: string): { outer: string; inner?: string } {
  const end = path.search(/\.zip\//i) + ".zip".length;
  return end < ".zip".length ? { outer: path } : { outer: path.slice(0, end), inner: path.slice(end + 1) };
}

/** The parts of a path that lie in the last zip that it passes through, or all of them if there is none. */
export const partsInLastZip = (parts: readonly string[]): string[] =>
  parts.slice(parts.slice(0, -1).findLastIndex(isZipName) + 1);

/** A person with one name may have "." as the other in Moodle, which makes their folder look hidden. */
const DOT_FOR_A_NAME = /(?<=^|\/)\.(?= [^/]*_\d+_assignsubmission_)/;

/** Why a file is nobody's answer, when its name shows that. */
export function clutterReason(path: string): string | undefined {
  if (isMadeBySystem(path)) return "The operating system made this file.";
  if (isHidden(path) && isHidden(path.replace(DOT_FOR_A_NAME, ""))) return "Hidden files and folders are not entries.";
  if (/(?:^|\/)readme[^/]*$/i.test(path)) return "A README is not an entry.";
  if (/(?:^|\/)submission_(?:\d+\/)?metadata\.yml$/.test(path)) return "Gradescope made this file.";
  return REPORT_SUFFIX.test(path) ? "This is a report from an earlier grading, not an entry." : undefined;
}

/** Why a name cannot be one part of a path, on every file system and in a bucket. */
export function pathPartError(part: string, maxBytes = MAX_PART_BYTES): string | undefined {
  if (part === "" || part === "." || part === "..") return 'A part of the path is empty, "." or "..". Rename it.';
  if (/\p{Cc}/u.test(part)) return "The path holds a control character. Rename it.";
  // Windows reads a backslash as a separator, which could lead a report out of its folder.
  if (part.includes("\\")) return "The path holds a backslash. Rename it.";
  return Buffer.byteLength(part) > maxBytes ? `A part of the path is over ${maxBytes} bytes. Shorten it.` : undefined;
}

/** Why no report can be stored under a path. */
export function pathError(path: string): string | undefined {
  if (Buffer.byteLength(path) > MAX_PATH_BYTES) return `The path is over ${MAX_PATH_BYTES} bytes. Shorten it.`;
  const parts = path.split("/");
  for (const [index, part] of parts.entries()) {
    const isReserved = REPORT_SUFFIX.test(part) || (index === 0 && RESERVED_AT_TOP.includes(part.toLowerCase()));
    if (isReserved && index < parts.length - 1) return "A folder in the path is named like a result file. Rename it.";
    const error = pathPartError(part);
    if (error) return error;
  }
  return undefined;
}

/** Refuses a folder named like a zip, since its files would share their paths with those in a zip. */
export const zipFolderError = (path: string): string | undefined =>
  splitAtZip(path).inner === undefined ? undefined : 'The name of a folder in the path ends in ".zip". Rename it.';
