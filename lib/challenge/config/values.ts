import type { JsonValue } from "../../formats/json/value.js";
import { grouped } from "../../text/wording.js";

export const MAX_POINTS = 1_000_000_000;

/** Gradebooks allow fractions, so points need not be whole. */
export function readPoints(value: JsonValue | undefined): number | undefined {
  if (!value) return undefined;
  const isNumeral = value.kind === "number" || /^\d+(?:\.\d+)?$/.test(value.text.trim());
  const points = isNumeral ? Number(value.text) + 0 : Number.NaN;
  return points >= 0 && points <= MAX_POINTS ? points : value.mustBe(`a number from 0 to ${grouped(MAX_POINTS)}`);
}

export function readShare(value: JsonValue | undefined): number | undefined {
  if (!value) return undefined;
  const share = value.kind === "number" || /^\d*\.?\d+$/.test(value.text.trim()) ? Number(value.text) + 0 : Number.NaN;
  return share >= 0 && share <= 1 ? share : value.mustBe("a share from 0 to 1, such as 0.1 for 10%", "out-of-range");
}

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|([+-]\d\d):?(\d\d)?)$/;

/** A time without an offset would mean something else on each machine, so it is refused. */
export function timeOf(text: string): number | undefined {
  const [, day, clock, hours, minutes = "00"] = TIME.exec(text.trim().toUpperCase()) ?? [];
  const time = Date.parse(`${day}T${clock}${hours ? `${hours}:${minutes}` : "Z"}`);
  // Date.parse takes 30 February for a day in March.
  return day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day) ? time : undefined;
}

/** How many minutes a valid time is written ahead of UTC. */
export function offsetOf(text: string): number {
  const [, , , hours = "0", minutes = "0"] = TIME.exec(text.trim().toUpperCase()) ?? [];
  return Number(hours) * 60 + Number(minutes) * (hours.startsWith("-") ? -1 : 1);
}

export function readTime(value: JsonValue | undefined): number | undefined {
  const expected = 'a real time with its offset from UTC, such as "2027-03-01T17:00:00+01:00"';
  return value && (timeOf(value.text) ?? value.mustBe(expected, "bad-time"));
}
