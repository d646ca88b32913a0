import type { Sender } from "../challenge/entries/senders.js";
import { readTable } from "../formats/csv/read.js";
import { Problems } from "../text/problems.js";
import { readLmsExport } from "./gradebook.js";
import { MOODLE } from "./moodle-worksheet.js";
import { type RosterRow, readRoster } from "./roster.js";

export type Member = RosterRow & Sender;

/**
 * Whether a table is an LMS's export. Logins such as `ab12` look like Moodle's identifiers, so a table that only partly
 * reads as an export must also have one of its headings.
 */
function isGradebook(bytes: Uint8Array): boolean {
  const trial = new Problems("");
  if (readLmsExport(bytes, "", undefined, trial)) return true;
  const isLmsHeading = (heading: string) =>
    MOODLE.maximum.test(heading) || MOODLE.scale.test(heading) || /^section$/i.test(heading);
  return (
    trial.list().some(({ code }) => code === "unknown-column") &&
    readTable(bytes, isLmsHeading, trial)?.rows[0]?.some(isLmsHeading) === true
  );
}

/**
 * Reads a class list. Entrants are identified as `grade` will identify them: by id for an LMS's export, and else by
 * name.
 */
export function readClassList(bytes: Uint8Array, column: string | undefined, problems: Problems): Member[] | undefined {
  if (column !== undefined || !isGradebook(bytes))
    return readRoster(bytes, column, problems)?.map((each) => ({ ...each, name: each.name ?? each.entrant }));
  const exported = readLmsExport(bytes, "", undefined, problems);
  if (exported?.students.some(({ group }) => group)) {
    const remedy = "Name each team with --entrant and the group's id, which stands in its address in Moodle.";
    return problems.error("team-worksheet", `A team's download carries an id that this worksheet lacks. ${remedy}`);
  }
  return problems.failed
    ? undefined
    : exported?.students.map(({ id, label, accounts }) => ({ entrant: id, name: label, accounts, lms: exported.lms }));
}
