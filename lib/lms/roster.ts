import { nameKey } from "../challenge/folder/names.js";
import { isPointsRow, plain, readId } from "../formats/csv/cells.js";
import { readTable } from "../formats/csv/read.js";
import type { Problems } from "../text/problems.js";
import { quote } from "../text/wording.js";
import { askForColumn } from "./sheet.js";

/** Best first: what is surely unique before what merely reads well. */
export const NAME_HEADINGS = [
  ...["entrant", "sis login id", "login", "username", "email", "email address", "id", "id number", "student id"],
  ...["identifier", "student", "full name", "name", "team"],
].map(nameKey);

export function nameColumn([headings = [], ...rows]: string[][], known = NAME_HEADINGS): number | undefined {
  const keys = headings.map(nameKey);
  const candidates = known.map((key) => keys.indexOf(key)).filter((column) => column >= 0);
  return candidates.find((column) => rows.every((row) => row[column]?.trim())) ?? candidates[0];
}

/** The entrants' names in a class list. A single column needs no heading. */
export function readRoster(bytes: Uint8Array, heading: string | undefined, problems: Problems): string[] | undefined {
  const known = heading === undefined ? NAME_HEADINGS : [nameKey(heading)];
  const table = readTable(bytes, (cell) => known.includes(nameKey(cell)), problems);
  if (!table) return undefined;
  const rows = table.rows.filter((row, index) => index === 0 || !isPointsRow(row));
  const column = nameColumn(rows, known);
  if (column === undefined && (heading !== undefined || rows.some((row) => row.length > 1)))
    return askForColumn("names the entrants", rows[0] ?? [], problems);
  const names = new Map<string, string>();
  const body = rows.slice(column === undefined ? 0 : 1);
  // Among names, "2.0" is a name too.
  const holdsIds = body.every((row) => /^\d/.test(plain(row[column ?? 0])));
  for (const row of body) {
    const cell = plain(row[column ?? 0]);
    const name = holdsIds ? readId(cell, problems) : cell;
    if (name === "") problems.error("missing-name", `The row ${quote(row.join(","))} has no name in that column.`);
    else if (names.has(name.toLowerCase()))
      problems.error("repeated-name", `${quote(name)} is listed twice. Each entrant needs their own name.`);
    names.set(name.toLowerCase(), name);
  }
  if (names.size === 0) problems.error("empty-file", "The roster has a heading but no names.");
  return problems.failed ? undefined : [...names.values()];
}
