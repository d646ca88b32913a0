// The fields of challenge.json as the forms show them, and their values in the forms' words.
import { type TimeZone, timeOf } from "../../../lib/challenge/config/times.js";
import { anyCase, fieldOf } from "../../../lib/formats/json/edits.js";
import { localTime, withLocalTimes } from "../../online/local-time.js";

export type Path = readonly string[];

export interface Spec {
  path: Path;
  label: string;
  kind: "text" | "markdown" | "whole" | "number" | "percent" | "time" | "flag" | "choice" | "group";
  /** The fields of a group. It is stored whole, since it means something even while it is empty. */
  parts?: Spec[];
  /** The labels of a choice, by value. The default has the empty string as its value. */
  options?: Record<string, string>;
  /** The default's keyword, which challenge.json may also spell out. */
  defaultKeyword?: string;
  hint?: string;
  placeholder?: string;
}

export const tidy = (number: number): number => Number(number.toPrecision(12));

export const nameOf = ({ path }: Spec): string => path.at(-1) ?? "";

export const NOT_SET = "not set";

/** A stored value, whole. One that no form shows is given as it is written. */
export function wordsFor(value: unknown, spec: Partial<Spec> = {}, zone?: TimeZone): string {
  const { kind, parts, options = {}, defaultKeyword } = spec;
  const text = typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
  const keyword = text.trim().toLowerCase();
  const choice = keyword === defaultKeyword ? "" : keyword;
  if (Object.hasOwn(options, choice)) return options[choice] ?? text;
  if (parts && value instanceof Object) {
    const given = parts.flatMap((part) => {
      const inner = fieldOf(value, [anyCase(nameOf(part))]);
      return inner === undefined ? [] : `${part.label}: ${wordsFor(inner, part, zone)}`;
    });
    return given.join(", ") || "yes";
  }
  if (kind === "flag" || kind === "group") return keyword === "true" ? "yes" : "no";
  if (value === undefined) return NOT_SET;
  if (kind === "percent" && Number.isFinite(Number(text))) return `${tidy(Number(text) * 100)}%`;
  const time = kind === "time" ? timeOf(text, zone) : undefined;
  if (time === undefined) return text;
  const utc = new Date(time).toISOString();
  return time % 60_000 === 0 ? localTime(utc) : withLocalTimes(utc);
}
