import { nameKey } from "../challenge/folder/names.js";
import { isPointsRow, plain, readId } from "../formats/csv/cells.js";
import { readTable } from "../formats/csv/read.js";
import { ANONYMOUS, looksPrivate } from "../text/display-name.js";
import { identityOf } from "../text/identity.js";
import type { Problems } from "../text/problems.js";
import { quote } from "../text/wording.js";
import { askForColumn } from "./lms-export.js";

/** The headings of columns that can identify an entrant, best first: unique ids come before readable names. */
export const NAME_HEADINGS = [
  "entrant",
  "sis login id",
  "login",
  "username",
  "email",
  "email address",
  "id",
  "id number",
  "student id",
  "identifier",
  "student",
  "full name",
  "name",
  "team",
].map(nameKey);

export function nameColumn([headings = [], ...rows]: string[][], known = NAME_HEADINGS): number | undefined {
  const keys = headings.map(nameKey);
  const candidates = known.map((key) => keys.indexOf(key)).filter((column) => column >= 0);
  return candidates.find((column) => rows.every((row) => row[column]?.trim())) ?? candidates[0];
}

export interface RosterRow {
  entrant: string;
  /** What others are to see, where `entrant` is a login, an address or an id. */
  name?: string;
  /** The other logins, addresses and ids in the row. */
  accounts: string[];
}

/** Sets of columns that together give a display name, best first. */
const DISPLAY_HEADINGS = [
  ...["display name", "full name", "name", "student", "student name"].map((heading) => [heading]),
  ["first name", "last name"],
  ["first name", "surname"],
  ["given name", "family name"],
].map((headings) => headings.map(nameKey));

const ACCOUNT = /\b(?:s?id|identifier|login|net ?id|user ?name|e-?mail|number)\b/i;

const holdsAccounts = (heading = ""): boolean => ACCOUNT.test(heading.replaceAll("_", " "));

function displayNameIn(row: string[], headings: string[], column: number): string | undefined {
  const keys = headings.map(nameKey);
  const columns = DISPLAY_HEADINGS.map((set) => set.map((key) => keys.indexOf(key))).find((set) => !set.includes(-1));
  const isAccount = holdsAccounts(headings[column]);
  if (!isAccount && !(columns && keys[columns[0] ?? -1] === nameKey("display name"))) return undefined;
  const name = plain(columns?.map((each) => row[each] ?? "").join(" "));
  return name || (isAccount && !looksPrivate(plain(row[column])) ? ANONYMOUS : undefined);
}

/** The people in a class list. A single column needs no heading. */
export function readRoster(
  bytes: Uint8Array,
  heading: string | undefined,
  problems: Problems,
): RosterRow[] | undefined {
  const known = heading === undefined ? NAME_HEADINGS : [nameKey(heading)];
  const table = readTable(bytes, (cell) => known.includes(nameKey(cell)), problems);
  if (!table) return undefined;
  const rows = table.rows.filter((row, index) => index === 0 || !isPointsRow(row));
  const column = nameColumn(rows, known);
  if (column === undefined && (heading !== undefined || rows.some((row) => row.length > 1)))
    return askForColumn("names the entrants", rows[0] ?? [], problems);
  const names = new Map<string, RosterRow>();
  const headings = column === undefined ? [] : (rows[0] ?? []);
  const body = rows.slice(column === undefined ? 0 : 1);
  // Cells are read as ids only if all start with a digit, since among names "2.0" is a name too.
  const holdsIds = body.every((row) => /^\d/.test(plain(row[column ?? 0])));
  for (const row of body) {
    const cell = plain(row[column ?? 0]);
    const name = holdsIds ? readId(cell, problems) : cell;
    if (name === "") problems.error("missing-name", `The row ${quote(row.join(","))} has no name in that column.`);
    else if (names.has(identityOf(name)))
      problems.error("repeated-name", `${quote(name)} is listed twice. Each entrant needs their own name.`);
    names.set(identityOf(name), {
      entrant: name,
      name: displayNameIn(row, headings, column ?? 0),
      accounts: row.filter((_, each) => each !== column && holdsAccounts(headings[each])).map(plain),
    });
  }
  if (names.size === 0) problems.error("empty-file", "The roster has a heading but no names.");
  return problems.failed ? undefined : [...names.values()];
}
