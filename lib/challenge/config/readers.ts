// Readers for the values in `challenge.json`. Each reports its problems with their line and column.
import { roundScore } from "../../engine/objective.js";
import { readDictionary } from "../../formats/json/fields.js";
import { readBoolean, readInteger, readKeyword, readString } from "../../formats/json/readers.js";
import type { JsonValue } from "../../formats/json/value.js";
import type { Limits } from "../../programs/program.js";
import {
  DEFAULT_FUEL,
  DEFAULT_MEMORY,
  MAX_DRAWS,
  MAX_FUEL,
  MAX_MEMORY,
  MAX_SHOWN_DRAWS,
  MIN_MEMORY,
} from "../../text/limits.js";
import { didYouMean, grouped, listed, quote } from "../../text/wording.js";
import type { LevelNames } from "../folder/names.js";
import { ByEntrant } from "./by-entrant.js";
import { readConfigFields } from "./fields.js";
import { parseTime, TimeZone, timeOf } from "./times.js";

export const DEFAULT_POINTS = 100;
export const MAX_POINTS = 1_000_000_000;
export const STATUSES = ["hidden", "disqualified"] as const;

export interface LevelRules {
  points: number;
  par?: number;
  /** Shown whole, with no limit on attempts and no points. */
  practice?: true;
}

/** A level's `program`. The defaults of `shown` and `interactive` depend on the level's file. */
export interface ProgramRules extends Limits {
  draws: number;
  shown?: number;
  interactive?: boolean;
}

export interface Override {
  points: number;
  note?: string;
}

export interface Lateness {
  dueAt: number;
  /** The share of the points that each started day takes off. */
  perDay: number;
  /** The days charged to a file that is known to be late but has no time. */
  assumeDays?: number;
  /**
   * How far ahead of UTC `dueAt` was written. Without a time zone, local times are within an hour of that. It is missing
   * for a time that ends in Z, which says nothing about the local clocks.
   */
  offset?: number;
}

export interface Announcement {
  at: number;
  text: string;
}

export interface SignUp {
  code?: string;
  most: number;
}

export interface EntrantRules {
  status?: (typeof STATUSES)[number];
  extraAttempts?: number;
  /** What other entrants and the public see. */
  name?: string;
  note?: string;
}

/** Gradebooks allow fractions, so points need not be whole. */
function numberIn({ kind, text }: JsonValue): number {
  return kind === "number" || /^\+?\d+(?:\.\d+)?$/.test(text.trim()) ? Number(text) + 0 : Number.NaN;
}

/** A par is rounded as scores are, so that a win with the same sum of fractions meets it. */
function readPar(value: JsonValue | undefined): number | undefined {
  if (!value) return undefined;
  const par = numberIn(value);
  if (par >= 0 && par < Infinity) return roundScore(par);
  return value.mustBe("a number from 0 up", Number.isNaN(par) ? "wrong-type" : "out-of-range");
}

function readPoints(value: JsonValue | undefined): number | undefined {
  if (!value) return undefined;
  const points = numberIn(value);
  return points >= 0 && points <= MAX_POINTS ? points : value.mustBe(`a number from 0 to ${grouped(MAX_POINTS)}`);
}

export function readShare(value: JsonValue | undefined): number | undefined {
  if (!value) return undefined;
  const share = value.kind === "number" || /^\d*\.?\d+$/.test(value.text.trim()) ? Number(value.text) + 0 : Number.NaN;
  return share >= 0 && share <= 1 ? share : value.mustBe("a share from 0 to 1, such as 0.1 for 10%", "out-of-range");
}

export function readTimeZone(value: JsonValue | undefined): TimeZone | undefined {
  const expected = 'the IANA name of a time zone, such as "America/New_York"';
  return value && (TimeZone.named(value.text.trim()) ?? value.mustBe(expected, "bad-time-zone"));
}

export function readTime(value: JsonValue | undefined, zone: TimeZone | undefined): number | undefined {
  if (!value) return undefined;
  const time = timeOf(value.text, zone);
  if (time !== undefined) return time;
  const example = 'with its offset from UTC, such as "2027-03-01T17:00:00+01:00"';
  if (!parseTime(value.text)) return value.mustBe(`a real time ${example}`, "bad-time");
  const cause = zone ? "as the clocks change in that hour" : 'unless "timeZone" is set';
  return value.mustBe(`a time ${example}, ${cause}`, "bad-time");
}

export function readByLevel<Value>(
  object: JsonValue | undefined,
  names: LevelNames,
  read: (value: JsonValue) => Value | undefined,
): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const [name, value] of readDictionary(object) ?? []) {
    const id = names.equalTo(name);
    const result = read(value);
    if (id === undefined) {
      const known = names.ids.length > 0 ? `The levels are ${listed(names.ids.slice(0, 10).map(quote), "and")}.` : "";
      value.error("unknown-level", `There is no level ${quote(name)}.${didYouMean(name, names.ids)} ${known}`.trim());
    } else if (values.has(id)) value.error("repeated-level", `The level ${quote(id)} is named twice here. Keep one.`);
    else if (result !== undefined) values.set(id, result);
  }
  return values;
}

/** `merge` joins the rules for two spellings of one name, or gives nothing if they contradict each other. */
export function readByEntrant<Value>(
  object: JsonValue | undefined,
  read: (value: JsonValue) => Value | undefined,
  merge: (first: Value, second: Value) => Value | undefined,
): ByEntrant<Value> {
  const values = new ByEntrant<Value>();
  for (const [name, value] of readDictionary(object) ?? []) {
    const rule = read(value);
    if (rule === undefined) continue;
    const earlier = values.get(name);
    const merged = earlier === undefined ? rule : merge(earlier, rule);
    if (merged !== undefined) values.set(name.trim().normalize("NFC"), merged);
    else value.error("repeated-name", `${quote(name)} is named twice here, with different rules. Keep one.`);
  }
  return values;
}

export const mergeExtensions = (first: number, second: number): number => Math.max(first, second);

export function mergeOverrides(first: Map<string, Override>, second: Map<string, Override>) {
  const agree = [...second].every(([level, { points }]) => (first.get(level)?.points ?? points) === points);
  return agree ? new Map([...first, ...second]) : undefined;
}

export function mergeEntrantRules(first: EntrantRules, second: EntrantRules): EntrantRules | undefined {
  const differ = <Value>(a?: Value, b?: Value) => a !== undefined && b !== undefined && a !== b;
  if (differ(first.status, second.status) || differ(first.extraAttempts, second.extraAttempts)) return undefined;
  const given = Object.entries(second).filter(([, value]) => value !== undefined);
  return { ...first, ...Object.fromEntries(given) };
}

function readProgramRules(value: JsonValue | undefined): ProgramRules | undefined {
  if (!value || (value.kind === "boolean" && !readBoolean(value))) return undefined;
  const names = ["draws", "shown", "fuel", "memory", "interactive"] as const;
  const fields = value.kind === "boolean" ? undefined : readConfigFields(value, names);
  return {
    draws: readInteger(fields?.optional("draws"), 1, MAX_DRAWS) ?? 1,
    shown: readInteger(fields?.optional("shown"), 0, MAX_SHOWN_DRAWS),
    fuel: readInteger(fields?.optional("fuel"), 1, MAX_FUEL) ?? DEFAULT_FUEL,
    memory: readInteger(fields?.optional("memory"), MIN_MEMORY, MAX_MEMORY) ?? DEFAULT_MEMORY,
    interactive: readBoolean(fields?.optional("interactive")),
  };
}

export function readLevelRules(value: JsonValue): { worth: LevelRules; description?: string; program?: ProgramRules } {
  const fields = readConfigFields(value, ["points", "par", "practice", "description", "program"]);
  const program = readProgramRules(fields?.optional("program"));
  const points = readPoints(fields?.optional("points"));
  const par = readPar(fields?.optional("par"));
  const description = readString(fields?.optional("description"));
  if (!readBoolean(fields?.optional("practice")))
    return { worth: { points: points ?? DEFAULT_POINTS, par }, description, program };
  if (points)
    fields?.optional("points")?.warn("practice-points", "A practice level earns no points, so these are ignored.");
  return { worth: { points: 0, par, practice: true }, description, program };
}

export function readAnnouncement(value: JsonValue, zone?: TimeZone): Announcement | undefined {
  const fields = readConfigFields(value, ["at", "text"]);
  const at = readTime(fields?.required("at"), zone);
  const text = readString(fields?.required("text"));
  return at === undefined || text === undefined ? undefined : { at, text };
}

export function readSignUp(value: JsonValue | undefined): SignUp | undefined {
  const fields = readConfigFields(value, ["code", "most"]);
  const code = fields?.optional("code");
  const most = readInteger(fields?.required("most"), 0);
  // A code of digits is often written without quotes.
  const text = code?.kind === "number" ? code.text : readString(code);
  if (text?.trim() === "") code?.error("out-of-range", "The code is empty. Write one, or leave the field out.");
  return most === undefined ? undefined : { code: text, most };
}

export function readOverride(value: JsonValue): Override | undefined {
  const fields = readConfigFields(value, ["points", "note"]);
  const points = readPoints(fields?.required("points"));
  const note = readString(fields?.optional("note"));
  return points === undefined ? undefined : { points, note };
}

export function readLateness(value: JsonValue | undefined, zone?: TimeZone): Lateness | undefined {
  const fields = readConfigFields(value, ["dueAt", "perDay", "assumeDays"]);
  const due = fields?.required("dueAt");
  const dueAt = readTime(due, zone);
  const perDay = readShare(fields?.required("perDay"));
  const assumeDays = readInteger(fields?.optional("assumeDays"), 0);
  if (!due || dueAt === undefined || perDay === undefined) return undefined;
  return { dueAt, perDay, assumeDays, offset: /z\s*$/i.test(due.text) ? undefined : parseTime(due.text)?.offset };
}

export function readEntrantRules(value: JsonValue): EntrantRules {
  const fields = readConfigFields(value, ["status", "extraAttempts", "name", "note"]);
  return {
    status: readKeyword(fields?.optional("status"), STATUSES),
    extraAttempts: readInteger(fields?.optional("extraAttempts"), 0),
    name: readString(fields?.optional("name")),
    note: readString(fields?.optional("note")),
  };
}
