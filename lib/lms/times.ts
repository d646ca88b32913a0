// When each entrant handed their work in, from a table of times or from Moodle's worksheet.

import type { Config } from "../challenge/config/config.js";
import type { Sender } from "../challenge/entries/senders.js";
import { nameKey } from "../challenge/folder/names.js";
import { rank } from "../challenge/marking/standings.js";
import type { Tally } from "../challenge/marking/tally.js";
import { quotedList } from "../challenge/marking/withholding/shared.js";
import { columnsWhere, plain, readId } from "../formats/csv/cells.js";
import { readTable } from "../formats/csv/read.js";
import { compareText, groupBy } from "../text/collections.js";
import { identityOf } from "../text/identity.js";
import type { Problems } from "../text/problems.js";
import { quote } from "../text/wording.js";
import type { LmsExport, Student } from "./lms-export.js";
import { matchRows } from "./match-rows.js";
import { NAME_HEADINGS, nameColumn } from "./roster.js";
import { readWrittenTimes, type SentAt } from "./written-times.js";

/** Submission times, by the entrant's identity. */
export type Times = Map<string, SentAt>;

const TIME_HEADING = /^(?:(?:submi\w+ )?(?:time(?: ?stamp)?|date)|(?:submitted|received|sent)(?:[ _]?(?:at|on))?)$/i;
/** In a table from Canvas's API, `id` is the submission's. */
const WHO_HEADINGS = ["entrant", "user id"].map(nameKey).concat(NAME_HEADINGS);
const ASSIGNMENT_HEADING = /^assignment[ _]?(?:name|id)$/i;
const EXAMPLE = "2027-03-01T17:00:00+01:00";

const keyOf = (name: string): string => identityOf(plain(name));

const isBlank = (cell: string | undefined): boolean => /^-?$/.test(plain(cell));

/** Reads a table of times. A table of only two columns needs no headings. */
export function readTimes(bytes: Uint8Array, config: Config, problems: Problems): Times | undefined {
  const knows = (heading: string) => WHO_HEADINGS.includes(nameKey(heading)) || TIME_HEADING.test(heading);
  const rows = readTable(bytes, knows, problems)?.rows;
  if (!rows) return undefined;
  const [headings = []] = rows;
  const isBare = headings.length === 2 && /\d:\d\d/.test(headings[1] ?? "");
  const who = isBare ? 0 : nameColumn(rows, WHO_HEADINGS);
  const when = isBare ? 1 : columnsWhere(headings, TIME_HEADING)[0];
  if (who === undefined || when === undefined)
    return problems.error("unknown-column", 'The table needs the columns "entrant" and "time".');
  const body = rows.slice(isBare ? 0 : 1).filter((row) => !isBlank(row[when]));
  const mixed = columnsWhere(headings, ASSIGNMENT_HEADING).some((column) =>
    body.some((row) => row[column] !== body[0]?.[column]),
  );
  if (mixed)
    return problems.error(
      "several-assignments",
      "The table has times for several assignments. Keep only this one's rows.",
    );
  const read = readWrittenTimes(
    body.map((row) => row[when] ?? ""),
    config,
  );
  const times: Times = new Map();
  for (const [index, row] of body.entries()) {
    const name = readId(plain(row[who]), problems);
    const time = read[index];
    if (!time) {
      const finding = `${quote(row[when] ?? "")}, beside ${quote(name)}, is not surely one time.`;
      problems.error("bad-time", `${finding} Write it like ${EXAMPLE}.`);
    } else if ((times.get(keyOf(name)) ?? time).sentAt !== time.sentAt) {
      problems.error("repeated-name", `${quote(name)} has two times. Keep the one that counts.`);
    } else times.set(keyOf(name), time);
  }
  return problems.failed ? undefined : times;
}

/** Reads the submission times in a Moodle worksheet, but only if the challenge has a due time. */
export function readWorksheetTimes({ students }: LmsExport, config: Config, problems: Problems): Map<Student, SentAt> {
  const senders = config.late ? students.filter(({ sentAt }) => !isBlank(sentAt)) : [];
  const read = readWrittenTimes(
    senders.map(({ sentAt = "" }) => sentAt),
    config,
  );
  const unread = senders.find((_, index) => !read[index]);
  if (unread) {
    const finding = `${quote(unread.sentAt ?? "")}, when ${quote(unread.label)} handed in, is not surely one time.`;
    problems.error("bad-time", `${finding} Write it like ${EXAMPLE}, or give the times with --times.`);
  }
  return new Map(senders.flatMap((student, index) => (read[index] ? [[student, read[index]]] : [])));
}

/** The times from a worksheet, by entrant. A team's time is that of its last member. */
export function timesInWorksheet(
  worksheet: LmsExport,
  read: Map<Student, SentAt>,
  tally: Tally,
  config: Config,
): Times {
  const matches = read.size > 0 ? matchRows(worksheet, rank(tally, config)) : [];
  return new Map(
    matches.flatMap(({ ranked, students, withholdReason }) => {
      const latest = students
        .flatMap((student) => read.get(student) ?? [])
        .sort((a, b) => compareText(a.sentAt, b.sentAt));
      return withholdReason ? [] : latest.slice(-1).map((time) => [keyOf(ranked.row.entrant), time] as const);
    }),
  );
}

/** Gives each file its sender's time. A sender is found by id, or else by name if nobody shares that name. */
export function withTimes(tally: Tally, times: Times, problems: Problems): Tally {
  if (times.size === 0) return tally;
  const unused = new Set(times.keys());
  const namesakes = groupBy(new Map(tally.entries.map(({ sender }) => [sender.entrant, sender.name])).values(), keyOf);
  const timeOf = (sender: Sender): SentAt | undefined => {
    const isNameOwn = (namesakes.get(keyOf(sender.name))?.length ?? 0) < 2;
    const key = [sender.entrant, ...(isNameOwn ? [sender.name] : [])].map(keyOf).find((each) => times.has(each));
    if (key === undefined) return undefined;
    unused.delete(key);
    return times.get(key);
  };
  const markedLate = [...tally.entries, ...tally.skipped].flatMap(({ sender }) => (sender?.late ? sender : []));
  const lateEntrants = new Set(markedLate.map(({ entrant }) => entrant));
  const [firstLateTime] = markedLate.flatMap((sender) => timeOf(sender)?.sentAt ?? []).sort();
  const timed = (sender: Sender): Sender => {
    const time = timeOf(sender);
    const isMarkedOnTime = sender.late === false;
    // Somebody who handed in both on time and late has one row, which holds the time of the late file.
    if (!time || (isMarkedOnTime && lateEntrants.has(sender.entrant))) return sender;
    const hasLaterDueDate = isMarkedOnTime && firstLateTime !== undefined && time.sentAt >= firstLateTime;
    return { ...sender, sentBetween: undefined, ...time, ...(hasLaterDueDate && { hasLaterDueDate }) };
  };
  const entries = tally.entries.map((entry) => ({ ...entry, sender: timed(entry.sender) }));
  const skipped = tally.skipped.map((file) => (file.sender ? { ...file, sender: timed(file.sender) } : file));
  for (const { sender } of tally.failed) timeOf(sender);
  if (unused.size > 0)
    problems.warn(
      "unknown-entrant",
      `The time of ${quotedList([...unused], "and")} fits no one entrant who sent a file.`,
    );
  return { ...tally, entries, skipped };
}
