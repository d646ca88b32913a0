import { type Fields, folded, readDictionary, readFields } from "../../formats/json/fields.js";
import { parseJson } from "../../formats/json/parser.js";
import { readBoolean, readInteger, readKeyword, readString } from "../../formats/json/readers.js";
import type { JsonValue } from "../../formats/json/value.js";
import { readText } from "../../text/decode.js";
import { MAX_SETTINGS_BYTES, MIB } from "../../text/limits.js";
import { type Problem, Problems } from "../../text/problems.js";
import { didYouMean, listed, quote } from "../../text/wording.js";
import type { ChallengeFolder } from "../folder/files.js";
import { CONFIG_FILE, isConfig } from "../folder/layout.js";
import { LevelNames } from "../folder/names.js";
import { checkAgreement, type LevelNews } from "./agreement.js";
import { readPoints, readTime } from "./values.js";

export const SCORINGS = ["solved", "efficiency"] as const;
export const COUNTS = ["best", "last"] as const;
export const TIES = ["shared", "earliest"] as const;
export const FEEDBACKS = ["replay", "outcome", "none"] as const;
export const DEFAULT_POINTS = 100;

export interface Worth {
  points: number;
  par?: number;
  /** Shown whole, with no limit on attempts and no points. */
  practice?: true;
}

export interface Override {
  points: number;
  note?: string;
}

/**
 * Deadlines by entrant, in any letter case. No two tokens' names differ only in that, and a name that failed to match
 * would show only when its entry was turned away.
 */
class Extensions extends Map<string, number> {
  override set(entrant: string, time: number): this {
    return super.set(folded(entrant), Math.max(time, this.get(entrant) ?? time));
  }

  override get(entrant: string): number | undefined {
    return super.get(folded(entrant));
  }
}

/** `challenge.json` with its defaults applied. Times are milliseconds since 1970. */
export interface Config {
  title: string;
  levels: Map<string, Worth>;
  scoring: (typeof SCORINGS)[number];
  count: (typeof COUNTS)[number];
  /** By entrant, then by level. */
  overrides: Map<string, Map<string, Override>>;
  ties: (typeof TIES)[number];
  feedback: (typeof FEEDBACKS)[number];
  opensAt?: number;
  closesAt?: number;
  extensions: Map<string, number>;
  freezeAt?: number;
  revealAt?: number;
  maxAttempts?: number;
  maxRuns?: number;
}

/** `config` is missing when there is an error among the problems. */
export interface LoadedConfig {
  config?: Config;
  problems: Problem[];
}

export const CONFIG_FIELDS = [
  ...["$schema", "title", "levels", "scoring", "count", "overrides", "ties", "feedback"],
  ...["opensAt", "closesAt", "extensions", "freezeAt", "revealAt", "maxAttempts", "maxRuns"],
] as const;

function readByLevel<Value>(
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

function readByEntrant<Value>(object: JsonValue | undefined, read: (value: JsonValue) => Value | undefined) {
  const values = new Map<string, Value>();
  for (const [name, value] of readDictionary(object) ?? []) {
    const result = read(value);
    if (result !== undefined) values.set(name.normalize("NFC"), result);
  }
  return values;
}

function readWorth(value: JsonValue): Worth {
  const fields = readFields(value, ["points", "par", "practice"]);
  const [points, par] = [readPoints(fields?.optional("points")), readInteger(fields?.optional("par"), 0)];
  if (!readBoolean(fields?.optional("practice"))) return { points: points ?? DEFAULT_POINTS, par };
  if (points)
    fields?.optional("points")?.warn("practice-points", "A practice level earns no points, so these are ignored.");
  return { points: 0, par, practice: true };
}

function readOverride(value: JsonValue): Override | undefined {
  const fields = readFields(value, ["points", "note"]);
  const [points, note] = [readPoints(fields?.required("points")), readString(fields?.optional("note"))];
  return points === undefined ? undefined : { points, note };
}

function configOf(fields: Fields<string> | undefined, folderName: string, names: LevelNames): Config {
  const field = (name: (typeof CONFIG_FIELDS)[number]) => fields?.optional(name);
  const worths = readByLevel(field("levels"), names, readWorth);
  const maxAttempts = readInteger(field("maxAttempts"), 1);
  return {
    title: readString(field("title"))?.trim() || folderName,
    levels: new Map(names.ids.map((id) => [id, worths.get(id) ?? { points: DEFAULT_POINTS }])),
    scoring: readKeyword(field("scoring"), SCORINGS) ?? "solved",
    count: readKeyword(field("count"), COUNTS) ?? "best",
    overrides: readByEntrant(field("overrides"), (levels) => readByLevel(levels, names, readOverride)),
    ties: readKeyword(field("ties"), TIES) ?? "shared",
    feedback: readKeyword(field("feedback"), FEEDBACKS) ?? "outcome",
    opensAt: readTime(field("opensAt")),
    closesAt: readTime(field("closesAt")),
    extensions: new Extensions(readByEntrant(field("extensions"), readTime)),
    freezeAt: readTime(field("freezeAt")),
    revealAt: readTime(field("revealAt")),
    maxAttempts,
    maxRuns: readInteger(field("maxRuns"), 1) ?? (maxAttempts === undefined ? undefined : 1),
  };
}

export function parseConfig(
  bytes: Uint8Array | undefined,
  folderName: string,
  levelIds: string[],
  news: LevelNews = {},
): LoadedConfig {
  const problems = new Problems(CONFIG_FILE);
  const file = bytes && readText(bytes, problems);
  const fields = readFields<string>(file && parseJson(file), CONFIG_FIELDS);
  const config = configOf(fields, folderName, new LevelNames(levelIds));
  if (fields) checkAgreement(config, fields, news);
  return { config: problems.failed ? undefined : config, problems: problems.list() };
}

export async function loadConfig(
  { name, files, read }: ChallengeFolder,
  levelIds: string[],
  news: LevelNews = {},
): Promise<LoadedConfig> {
  const [file, rival] = files.filter(({ path }) => isConfig(path));
  const problems = new Problems(CONFIG_FILE);
  if (rival) problems.error("repeated-file", `There are two files named like ${CONFIG_FILE}. Keep one.`);
  if (file?.fault) problems.error("unreadable", file.fault);
  if (file && file.size > MAX_SETTINGS_BYTES) {
    problems.error("too-large", `The file is larger than the limit of ${MAX_SETTINGS_BYTES / MIB} MiB.`);
  }
  return problems.failed
    ? { problems: problems.list() }
    : parseConfig(file && (await read(file)), name, levelIds, news);
}
