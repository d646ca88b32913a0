// Which group and which task a pair counts in.
import { hash } from "node:crypto";
import type { Report } from "../../engine/report/report.js";
import { type Field, fieldNamed } from "../pair.js";
import { isObject } from "../reply.js";

const ONLY_GROUP = "all";

export interface SummaryOptions {
  analyse?: boolean;
  groupBy?: readonly string[];
  passAt?: readonly number[];
  /** The field whose values are compared. It divides the groups as those of `groupBy` do. */
  compare?: string;
}

/** The fields that divide the pairs into groups. */
export const groupFieldsOf = ({ groupBy = [], compare }: SummaryOptions): string[] => [
  ...new Set(compare === undefined ? groupBy : [...groupBy, compare]),
];

/** A group's key, which differs wherever one of its values does. */
export const groupKeyOf = (values: readonly string[]): string =>
  values.length > 1 ? JSON.stringify(values) : (values[0] ?? ONLY_GROUP);

export const groupValuesOf = (key: string, fields: readonly string[]): string[] =>
  fields.length > 1 ? JSON.parse(key) : [key];

/** The text of a field, or else of what a path such as `a.b` reaches. */
function textAt(fields: Field[], path: string): string | undefined {
  const whole = fieldNamed(fields, path);
  if (whole || !path.includes(".")) return whole?.text;
  const [name = "", ...steps] = path.split(".");
  let value = fieldNamed(fields, name)?.value;
  for (const step of steps) {
    if (!isObject(value) || !Object.hasOwn(value, step)) return undefined;
    value = value[step];
  }
  if (value === null) return undefined;
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Whether the summary needs counts for each task, which take memory. */
export const needsTasks = ({ compare, passAt }: SummaryOptions): boolean =>
  compare !== undefined || Boolean(passAt?.length);

export class Grouping {
  readonly #names: string[];
  readonly #needsTasks: boolean;

  constructor(options: SummaryOptions) {
    this.#names = groupFieldsOf(options);
    this.#needsTasks = needsTasks(options);
  }

  groupOf(fields: Field[], { game }: Report): string {
    return groupKeyOf(this.#names.map((name) => textAt(fields, name) ?? (name === "game" ? (game ?? "") : "")));
  }

  /** A pair's level and any `id`, since two sets may number different levels alike. Undefined unless it is needed. */
  taskOf(fields: Field[], { inputs }: Report): string | undefined {
    if (!this.#needsTasks) return undefined;
    // A digest takes half the memory of the joined strings.
    return hash("sha1", inputs.settings + (fieldNamed(fields, "id")?.text ?? ""), "base64");
  }
}
