import type { Challenge } from "../../../challenge/challenge.js";
import { NO_LEVELS } from "../../../challenge/exports/status.js";
import { CONFIG_FILE, isConfig, isSubmission, levelAt } from "../../../challenge/folder/layout.js";
import { newWeakSeeds } from "../../../challenge/levels/levels.js";
import { isError, type Problem } from "../../../text/problems.js";
import { Refusal } from "../../intake/refusal.js";
import type { Dependencies } from "../../store/ports.js";
import { StoredChallenge } from "../../store/stored-challenge.js";
import type { FileChange } from "./change.js";
import { withChanges } from "./overlay.js";

/** The problems of a challenge's rules and levels. Having no level is one only if the challenge `hadLevels`. */
export async function problemsOf(challenge: Challenge, hadLevels: boolean): Promise<Problem[]> {
  const levels = await challenge.openLevels();
  const problems = [await challenge.config(), ...levels].flatMap((each) => each.problems);
  return hadLevels && levels.length === 0 ? [NO_LEVELS, ...problems] : problems;
}

/**
 * The problems after some changes. An error blocks them if it is new or in a changed file. Other errors are returned as
 * warnings, so that they can be mended one by one.
 */
export async function problemsAfter(deps: Dependencies, name: string, changes: readonly FileChange[]) {
  if (changes.every(({ path }) => isSubmission(path))) return { errors: [], warnings: [] };
  const before = await StoredChallenge.withoutEntries(deps, name);
  const after = await StoredChallenge.withoutEntries(withChanges(deps, name, changes), name);
  const problems = await problemsOf(after, before.levels.length > 0);
  // An unknown field is tolerated in a stored challenge.json, but is an error in a new one.
  const changesRules = changes.some(({ path }) => isConfig(path));
  for (const problem of problems)
    if (changesRules && problem.file === CONFIG_FILE && problem.code === "unknown-field") problem.severity = "error";
  const identify = ({ file, code, message }: Problem) => JSON.stringify([file, code, message]);
  const old = new Set((problems.some(isError) ? await problemsOf(before, false) : []).map(identify));
  const written = new Set(changes.map(({ path }) => (isConfig(path) ? CONFIG_FILE : path)));
  // A level's folder that is already broken may stay so, since it can only be mended a file at a time.
  const mending = new Set(changes.map(({ path }) => levelAt(path)?.path).filter((path) => path?.endsWith("/")));
  const wasBroken = async (file: string) =>
    mending.has(file) &&
    (await before.openLevels()).some((level) => !level.valid && before.filesOf(level.id).path === file);
  const errors = await newWeakSeeds(await after.openLevels(), () => before.openLevels());
  for (const problem of problems.filter(isError))
    if (written.has(problem.file) || !(old.has(identify(problem)) || (await wasBroken(problem.file))))
      errors.push(problem);
  return { errors, warnings: problems.filter((problem) => !errors.includes(problem)) };
}

/** Refuses changes that would make the challenge invalid, and otherwise returns the warnings. */
export async function checkValidity(
  deps: Dependencies,
  name: string,
  changes: readonly FileChange[],
): Promise<Problem[]> {
  const { errors, warnings } = await problemsAfter(deps, name, changes);
  if (errors.length === 0) return warnings;
  throw new Refusal("invalid-challenge", "That would make the challenge invalid, so nothing was stored.", errors);
}
