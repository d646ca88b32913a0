import type { Sender } from "../challenge/entries/senders.js";
import { Problems } from "../text/problems.js";
import { readSheet } from "./gradebook.js";
import { readRoster } from "./roster.js";

/** A class as `grade` will know it: by the ids of an LMS's download if this is its export, and else by name. */
export function readClassList(bytes: Uint8Array, column: string | undefined, problems: Problems): Sender[] | undefined {
  const trial = new Problems("");
  if (
    column !== undefined ||
    (!readSheet(bytes, "", undefined, trial) && !trial.list().some(({ code }) => code === "unknown-column"))
  )
    return readRoster(bytes, column, problems)?.map((name) => ({ entrant: name, name }));
  const sheet = readSheet(bytes, "", undefined, problems);
  if (sheet?.students.some(({ group }) => group)) {
    const remedy = "Hand out to each team with --entrant and the group's id, which stands in its address in Moodle.";
    return problems.error("team-worksheet", `A team's download carries an id that this worksheet lacks. ${remedy}`);
  }
  return problems.failed
    ? undefined
    : sheet?.students.map(({ id, label }) => ({ entrant: id, name: label, lms: sheet.lms }));
}
