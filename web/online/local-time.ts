const TIME_PARTS = {
  weekday: "short",
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
} as const;
const LOCAL_TIME = new Intl.DateTimeFormat(undefined, TIME_PARTS);
const EXACT_TIME = new Intl.DateTimeFormat(undefined, { ...TIME_PARTS, second: "2-digit" });

/** In the reader's own time zone, which is named. */
export const localTime = (time: string): string => LOCAL_TIME.format(new Date(time));

const API_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;

/** To the second, since an entry may be late by no more. */
export const withLocalTimes = (text: string): string =>
  text.replace(API_TIME, (time) => (Number.isNaN(Date.parse(time)) ? time : EXACT_TIME.format(new Date(time))));
