// What an organiser should know before trusting the standings.

import { folded } from "../../formats/json/fields.js";
import { groupBy } from "../../text/collections.js";
import type { Problem } from "../../text/problems.js";
import { counted, didYouMean, listed, quote } from "../../text/wording.js";
import type { Config } from "../config/config.js";
import { isEnvelopePath } from "../entries/envelope.js";
import { forEachMember, parseDownloadName, type Sender } from "../entries/senders.js";
import { isUsualStem } from "../entries/wrappers.js";
import { CONFIG_FILE } from "../folder/layout.js";
import { nameKey } from "../folder/names.js";
import { splitAtZip } from "../folder/paths.js";
import { hasTooManyRuns, timeOfEntry } from "./attempts.js";
import type { Tally } from "./tally.js";

export const warning = (code: string, file: string, message: string): Problem => ({
  severity: "warning",
  code,
  file,
  message,
});

type Sent = Sender & { path: string };
type ByEntrant = Map<string, Sent[]>;

const firstPath = (files: Sent[]): string => files.map(({ path }) => path).sort()[0] ?? "";

/** A download that lies in the wrong place is graded as one entrant, or under names that no LMS knows. */
function* misplacedDownload(sent: Sent[]): Generator<Problem> {
  const labelIn = (path: string) =>
    path
      .split("/")
      .map((part) => parseDownloadName(part)?.sender.name)
      .find(Boolean);
  const files = sent.filter(({ lms, path }) => !lms && /_\d+_(?:\d+|assignsubmission)_/.test(path) && labelIn(path));
  if (new Set(files.map(({ path }) => labelIn(path))).size < 2) return;
  const finding = `${counted(files.length, "file")} are named as in a Canvas or Moodle download, but do not count for those students.`;
  const remedy = "Put the download itself directly in batches/, with nothing added to it.";
  yield warning("misplaced-download", firstPath(files), `${finding} ${remedy}`);
}

function* damagedMetadata(sent: Sent[]): Generator<Problem> {
  for (const [flaw, files] of groupBy(
    sent.filter(({ flaw }) => flaw),
    ({ flaw }) => flaw,
  )) {
    const count = counted(new Set(files.map(({ entrant }) => entrant)).size, "submission");
    yield warning("bad-metadata", firstPath(files), `${flaw} That leaves ${count} without a student and a time.`);
  }
}

function* mergedEntrants(byEntrant: ByEntrant): Generator<Problem> {
  for (const [entrant, files] of byEntrant) {
    if (isUsualStem(entrant) && new Set(files.map(({ path }) => splitAtZip(path).outer)).size > 1) {
      const finding = `Files from several places count as the one entrant ${quote(entrant)}.`;
      yield warning("shared-name", firstPath(files), `${finding} One entrant's zip belongs at entries/<entrant>.zip.`);
    }
    const names = [...new Set(files.filter(({ lms }) => lms).map(({ name }) => name))].sort();
    if (files.some(({ lms }) => lms === "canvas-anonymous")) {
      const finding = "Canvas cannot import grades by anonymous id, so this entrant is not in canvas.csv.";
      yield warning("anonymous", firstPath(files), finding);
    } else if (names.length > 1) {
      const finding = `The id ${quote(entrant)} stands beside ${listed(names.slice(0, 5).map(quote), "and")}, who count as one entrant.`;
      yield warning("shared-id", firstPath(files), `${finding} Grade their downloads apart, or add overrides.`);
    }
  }
}

/** Finds the entrants from a download who carry a label, such as `studenttwo` beside the id 102. */
function idsByLabel(byEntrant: ByEntrant): (label: string) => string[] {
  const labelled = [...byEntrant].flatMap(([id, files]) => files.flatMap(({ lms, name }) => (lms ? { id, name } : [])));
  let byKey: Map<string, typeof labelled> | undefined;
  return (label) => {
    byKey ??= groupBy(labelled, ({ name }) => nameKey(name));
    return labelled.length > 0 ? [...new Set(byKey.get(nameKey(label))?.map(({ id }) => id))].sort() : [];
  };
}

function* splitEntrants(byEntrant: ByEntrant, idsOf: (label: string) => string[]): Generator<Problem> {
  // Anonymous ids differ in case by design.
  const named = [...byEntrant].filter(([, files]) => !files.some(({ lms }) => lms));
  for (const twins of groupBy(named, ([entrant]) => entrant.trim().toLowerCase()).values()) {
    const path = () => firstPath(twins.flatMap(([, files]) => files));
    const names = twins.map(([entrant]) => entrant).sort();
    const others = [...names.slice(1), ...idsOf(names[0] ?? "")];
    if (others.length === 0) continue;
    const finding = `${listed([...names.slice(0, 1), ...others].slice(0, 5).map(quote), "and")} are separate entrants.`;
    yield warning(
      "split-entrant",
      path(),
      `${finding} If they are one person, file their work under the same name or id.`,
    );
  }
}

function hintFor(entrant: string, byEntrant: ByEntrant, idsOf: (label: string) => string[]): string {
  const ids = idsOf(entrant);
  if (ids.length === 0) return didYouMean(entrant, [...byEntrant.keys()].sort());
  return ` In a download that is only a label. Write the id ${listed(ids.map(quote), "or")} instead.`;
}

function* oddOverrides(config: Config, byEntrant: ByEntrant, idsOf: (label: string) => string[]): Generator<Problem> {
  for (const [entrant, overrides] of config.overrides) {
    if (!byEntrant.has(entrant)) {
      const hint = hintFor(entrant, byEntrant, idsOf);
      yield warning("unknown-entrant", CONFIG_FILE, `${quote(entrant)} has an override but sent no file.${hint}`);
    }
    for (const [level, { points }] of overrides) {
      const worth = config.levels.get(level)?.points ?? 0;
      if (points <= worth) continue;
      const finding = `The override gives ${quote(entrant)} ${points} on ${quote(level)}, which is worth ${worth}.`;
      yield warning("override-above-points", CONFIG_FILE, `${finding} It counts as written.`);
    }
  }
}

/** A rule for somebody who is not there is most often a slip in their name, which leaves the right one unruled. */
function* absentees(config: Config, byEntrant: ByEntrant, idsOf: (label: string) => string[]): Generator<Problem> {
  const statuses = [...config.entrants].flatMap(([entrant, { status }]) => (status ? entrant : []));
  const named = [...statuses, ...(config.late ? config.extensions.keys() : [])];
  const present = new Set(named.length > 0 ? Array.from(byEntrant.keys(), folded) : []);
  for (const entrant of new Set(named)) {
    const hint = present.has(entrant) ? "" : hintFor(entrant, byEntrant, idsOf);
    if (hint)
      yield warning(
        "unknown-entrant",
        CONFIG_FILE,
        `${quote(entrant)} has a status or an extension but sent no file.${hint}`,
      );
  }
}

function* untimedEntries({ entries }: Tally, { late }: Config): Generator<Problem> {
  const untimed = late ? entries.filter((entry) => !timeOfEntry(entry) && !entry.sender.lms?.startsWith("canvas")) : [];
  if (untimed.length === 0) return;
  const finding = `No time is known for ${counted(untimed.length, "entry", "entries")}, so no late penalty was taken there.`;
  yield warning("no-time", CONFIG_FILE, `${finding} Give "grade" the times with --times.`);
}

/** `shortest` is known to be the length of some win, and says how that is known. */
export const stalePar = (level: string, par: number, shortest: string): Problem =>
  warning(
    "stale-par",
    CONFIG_FILE,
    `The par of ${quote(level)} is ${par}, but ${shortest}. Update it with "movejudge check --write".`,
  );

function* beatenPars({ entries }: Tally, config: Config): Generator<Problem> {
  const fewest = new Map<string, number>();
  for (const { level, summary } of entries) {
    if (summary.wins > 0 && summary.par === undefined)
      fewest.set(level, Math.min(fewest.get(level) ?? Infinity, summary.steps ?? 0));
  }
  for (const [id, { par = 0 }] of config.levels) {
    const steps = fewest.get(id) ?? Infinity;
    if (steps < par) yield stalePar(id, par, `an entry wins in ${counted(steps, "step")}`);
  }
}

/** The API files an entry under its level's name, so one under another name was sent before a rename. */
function* strandedEnvelopes(sent: Sent[], config: Config): Generator<Problem> {
  const known = new Set([...config.levels.keys()].map(nameKey));
  const envelopes = known.size > 0 ? sent.filter(({ path }) => isEnvelopePath(path)) : [];
  for (const [level = "", files] of groupBy(envelopes, ({ path }) => path.split("/")[2])) {
    if (known.has(nameKey(level))) continue;
    const finding = `The level ${quote(level)} is gone, but has ${counted(files.length, "entry", "entries")} from the API.`;
    yield warning(
      "renamed-level",
      firstPath(files),
      `${finding} If it was renamed, carry them over with "movejudge push --rename".`,
    );
  }
}

export function* warningsAbout(tally: Tally, config: Config): Generator<Problem> {
  const { entries, skipped, failed } = tally;
  const sent = forEachMember([...entries, ...skipped, ...failed]).flatMap(({ path, sender }) =>
    sender ? [{ path, ...sender }] : [],
  );
  const byEntrant = groupBy(sent, ({ entrant }) => entrant);
  const idsOf = idsByLabel(byEntrant);
  yield* oddOverrides(config, byEntrant, idsOf);
  yield* absentees(config, byEntrant, idsOf);
  yield* untimedEntries(tally, config);
  yield* beatenPars(tally, config);
  yield* strandedEnvelopes(sent, config);
  yield* misplacedDownload(sent);
  yield* damagedMetadata(sent);
  yield* mergedEntrants(byEntrant);
  yield* splitEntrants(byEntrant, idsOf);
  for (const { path, summary } of entries)
    if (summary.unreadable && isEnvelopePath(path)) yield warning("damaged-entry", path, summary.message);
  for (const { path, summary } of entries.filter((entry) => hasTooManyRuns(entry, config))) {
    const rule = `The file holds ${counted(summary.runs, "run")}, but maxRuns is ${config.maxRuns}`;
    yield warning("too-many-runs", path, `${rule}, so it earns nothing.`);
  }
}
