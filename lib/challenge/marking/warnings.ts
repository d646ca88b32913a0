// What an organiser should know before trusting the standings.

import { bestFirst, gapOf, measureOf } from "../../engine/objective.js";
import { groupBy } from "../../text/collections.js";
import type { Problem } from "../../text/problems.js";
import { counted, listed, quote } from "../../text/wording.js";
import type { Config } from "../config/config.js";
import { MOVE_DOWNLOAD } from "../entries/download-names.js";
import { isEnvelopePath } from "../entries/envelope.js";
import { forEachMember, type Sender } from "../entries/senders.js";
import { CONFIG_FILE } from "../folder/layout.js";
import { nameKey } from "../folder/names.js";
import { stalePar } from "../levels/pars.js";
import { hasTooManyRuns } from "./attempts.js";
import { EntrantDirectory } from "./names.js";
import { drawsOf, type Summary } from "./summary.js";
import type { Tally } from "./tally.js";

export const warning = (code: string, file: string, message: string): Problem => ({
  severity: "warning",
  code,
  file,
  message,
});

type Sent = Sender & { path: string };
type SentByEntrant = Map<string, Sent[]>;

const firstPath = (files: Sent[]): string => files.map(({ path }) => path).sort()[0] ?? "";

function* misplacedDownload(paths: readonly string[]): Generator<Problem> {
  const finding = `${counted(paths.length, "file")} are named as in a Canvas or Moodle download, but do not count for those students.`;
  if (paths[0]) yield warning("misplaced-download", paths[0], `${finding} ${MOVE_DOWNLOAD}`);
}

function* damagedMetadata(sent: Sent[]): Generator<Problem> {
  const damaged = sent.filter(({ metadataError }) => metadataError);
  for (const [error, files] of groupBy(damaged, ({ metadataError }) => metadataError)) {
    const count = counted(new Set(files.map(({ entrant }) => entrant)).size, "submission");
    yield warning("bad-metadata", firstPath(files), `${error} That leaves ${count} without a student and a time.`);
  }
}

function* doubtfulIds(byEntrant: SentByEntrant): Generator<Problem> {
  for (const [entrant, files] of byEntrant) {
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

function* oddOverrides(byEntrant: SentByEntrant, config: Config): Generator<Problem> {
  const entrants = new EntrantDirectory(byEntrant);
  for (const [entrant, overrides] of config.overrides) {
    if (entrants.named(entrant).length === 0)
      yield warning("unknown-entrant", CONFIG_FILE, `${quote(entrant)} has an override but sent no file.`);
    for (const [level, { points }] of overrides) {
      const maxPoints = config.levels.get(level)?.points ?? 0;
      if (points <= maxPoints) continue;
      const finding = `The override gives ${quote(entrant)} ${points} on ${quote(level)}, which is worth ${maxPoints}.`;
      yield warning("override-above-points", CONFIG_FILE, `${finding} It counts as written.`);
    }
  }
}

function* beatenPars({ entries, levels }: Tally, config: Config): Generator<Problem> {
  const best = new Map<string, Summary>();
  for (const { level, summary } of entries) {
    // Only a recipe has several draws, and each of those has its own par.
    if (summary.wins === 0 || drawsOf(summary)[0]?.par !== undefined) continue;
    const known = best.get(level);
    if (!known || bestFirst(summary.objective)(summary, known) < 0) best.set(level, summary);
  }
  for (const [id, { par }] of config.levels) {
    // Where something is hidden, a lucky guess beats any par.
    const win = levels.find((level) => level.id === id)?.hasView ? undefined : best.get(id);
    if (win && par !== undefined && gapOf(measureOf(win), par, win.objective) < 0)
      yield stalePar(id, par, measureOf(win), win.objective, config);
  }
}

/**
 * Warns of API entries whose level is gone. The API stores them under the level's name, so a rename leaves them behind.
 */
function* entriesForRemovedLevels(sent: Sent[], config: Config): Generator<Problem> {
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

export function* warningsAbout(tally: Tally, config: Config, misplaced: readonly string[]): Generator<Problem> {
  if (tally.hasOwnSettings) return;
  const { entries, skipped, failed } = tally;
  const sent = forEachMember([...entries, ...skipped, ...failed]).flatMap(({ path, sender }) =>
    sender ? [{ path, ...sender }] : [],
  );
  const byEntrant = groupBy(sent, ({ entrant }) => entrant);
  yield* oddOverrides(byEntrant, config);
  yield* beatenPars(tally, config);
  yield* entriesForRemovedLevels(sent, config);
  yield* misplacedDownload(misplaced);
  yield* damagedMetadata(sent);
  yield* doubtfulIds(byEntrant);
  for (const { path, summary } of entries)
    if (summary.unreadable && isEnvelopePath(path)) yield warning("damaged-entry", path, summary.message);
  for (const { path, summary } of entries.filter((entry) => hasTooManyRuns(entry, config))) {
    const rule = `The file holds ${counted(summary.runs, "run")}, but maxRuns is ${config.maxRuns}`;
    yield warning("too-many-runs", path, `${rule}, so it earns nothing.`);
  }
}
