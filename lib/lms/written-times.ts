// Times as spreadsheets and learning systems write them for people.
import type { Config } from "../challenge/config/config.js";
import { HOUR_MS, parseTime } from "../challenge/config/times.js";
import type { Sender } from "../challenge/entries/senders.js";
import { plain } from "../formats/csv/cells.js";

const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "sv", "da", "nb", "fi", "pl", "cs", "ru"];

const MAX_AHEAD_OF_UTC = 14 * HOUR_MS;
const MAX_BEHIND_UTC = 12 * HOUR_MS;

const CLOCK =
  /[\sT,]+(?:at )?(\d\d?)[:.](\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])\.? ?m\.?)? ?(Z|UTC|[+-]\d\d:?(?:\d\d)?)?$/i;
const DOTTED = /(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)(?!\d)/;
const SLASHED = /(?<!\d)(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)(?!\d)/;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];

let months: Map<string, number> | undefined;

/** Finds the month in a date. The last match is used, since a weekday such as "mar." may look like a month. */
function monthIn(text: string): number | undefined {
  const namesOf = (options: Intl.DateTimeFormatOptions, languages: string[]) =>
    languages.flatMap((language) => {
      const { format } = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
      return Array.from(
        { length: 12 },
        (_, month) => [wordsIn(format(Date.UTC(2000, month)))[0] ?? "", month + 1] as const,
      );
    });
  months ??= new Map([
    ...namesOf({ month: "short" }, ["en"]),
    ...namesOf({ month: "long" }, LANGUAGES),
    ...namesOf({ month: "long", day: "numeric" }, LANGUAGES),
  ]);
  return wordsIn(text)
    .map((word) => months?.get(word))
    .findLast(Boolean);
}

type Day = [year: unknown, month: unknown, day: unknown];

function dayIn(text: string, isDayFirst: boolean | undefined): Day | undefined {
  const [, year, ...rest] = /(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)(?!\d)/.exec(text) ?? [];
  if (year) return [year, rest[0], rest[1]];
  const dotted = DOTTED.exec(text);
  const [, first, second, last = ""] = dotted ?? SLASHED.exec(text) ?? [];
  if (!first) return [/\d{4}/.exec(text), monthIn(text), /(?<!\d)\d\d?(?!\d)/.exec(text)];
  const dayLeads = dotted !== null || Number(first) === Number(second) || isDayFirst;
  if (dayLeads === undefined) return undefined;
  return dayLeads ? [last.padStart(4, "20"), second, first] : [last.padStart(4, "20"), first, second];
}

const twoDigits = (part: unknown): string => String(part).padStart(2, "0");

export type SentAt = Required<Pick<Sender, "sentAt">> & Pick<Sender, "sentBetween">;

type Clocks = Pick<Config, "timeZone" | "late">;

const at = (time: number): SentAt => ({ sentAt: new Date(time).toISOString() });

/**
 * Converts a local time. Without a time zone it is uncertain by an hour, as the clocks may have changed since the due
 * time. If the due time gives no offset either, it may be in any zone.
 */
function localTime(wallTime: number, { timeZone, late }: Clocks): SentAt | undefined {
  if (timeZone) {
    const [earliest, latest] = timeZone.timesAt(wallTime);
    return earliest === latest ? at(earliest) : { ...at(earliest), sentBetween: [earliest, latest] };
  }
  if (!late) return undefined;
  if (late.offset === undefined)
    return { ...at(wallTime), sentBetween: [wallTime - MAX_AHEAD_OF_UTC, wallTime + MAX_BEHIND_UTC] };
  const time = wallTime - late.offset;
  return { ...at(time), sentBetween: [time - HOUR_MS, time + HOUR_MS] };
}

function read(cell: string, clocks: Clocks, isDayFirst: boolean | undefined): SentAt | undefined {
  const [clock, hours, minutes, seconds = "00", half, offset = ""] = CLOCK.exec(cell) ?? [];
  const day = clock && dayIn(cell.slice(0, -clock.length), isDayFirst);
  if (!day) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  const date = day.map(twoDigits).join("-");
  const time = parseTime(`${date}T${twoDigits(hour)}:${minutes}:${seconds}${offset.replace(/UTC/i, "Z")}`);
  if (!time) return undefined;
  return time.offset === undefined ? localTime(time.wallTime, clocks) : at(time.wallTime - time.offset);
}

/** Reads a column of times. Whether 3/4/2027 is in March is never guessed: some other cell must show it. */
export function readWrittenTimes(cells: readonly string[], clocks: Clocks): (SentAt | undefined)[] {
  const shows = (part: number) => cells.some((cell) => Number(SLASHED.exec(cell)?.[part]) > 12);
  const isDayFirst = shows(1) === shows(2) ? undefined : shows(1);
  return cells.map((cell) => read(plain(cell), clocks, isDayFirst));
}
