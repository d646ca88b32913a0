// An entrant may hand in a whole repository, which is named after the assignment and holds more than answers.
import type { AnswerTest } from "../config/answers.js";
import { isZipName, partsInLastZip } from "../folder/paths.js";
import { withoutCopyMarks } from "./copy-numbers.js";
import { isEnvelopePath } from "./envelope.js";

export const NO_ANSWER = 'Its path matches nothing under "answers" in challenge.json.';

/** The entrant of `<assignment>-submissions/<assignment>-<login>` is the login. Stored overrides and recipes rely on that. */
export function loginOf(folder: string, parent = ""): string {
  const assignment = /^(.+-)submissions(?:\.zip)?$/.exec(parent)?.[1];
  return (assignment && folder.startsWith(assignment) && folder.slice(assignment.length)) || folder;
}

/** `below` is the file's path in its entrant's folder or zip. A file that lies in neither is all that they sent. */
export function isRuledOut(
  isAnswer: AnswerTest,
  path: string,
  below: readonly string[],
  isFromCanvas: boolean,
): boolean {
  const [top, ...rest] = below;
  // A zip that was handed in and did not open may hold any answer.
  if (top === undefined || isEnvelopePath(path) || (rest.length === 0 && isZipName(top))) return false;
  const asSent = [withoutCopyMarks(top, isFromCanvas), ...rest];
  return !isAnswer([below, asSent, partsInLastZip(below)].map((parts) => parts.join("/")));
}
