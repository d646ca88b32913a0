import * as z from "zod";
import { CopyFinder } from "../../../challenge/copies/finder.js";
import { unwrap } from "../../../challenge/entries/envelope.js";
import { pathError } from "../../../challenge/folder/paths.js";
import { scoreEntry } from "../../../challenge/grade.js";
import { type ActiveEntry, activityOf, STATES } from "../../../service/admin/activity.js";
import { readLog } from "../../../service/admin/log.js";
import { PLAYING_MS, playUntil } from "../../../service/admin/play-until.js";
import { keptDraw } from "../../../service/intake/kept-draws.js";
import { Refusal } from "../../../service/intake/refusal.js";
import { StoredChallenge } from "../../../service/store/stored-challenge.js";
import { identityOf } from "../../../text/identity.js";
import { nameSearch } from "../../../text/name-search.js";
import { quote } from "../../../text/wording.js";
import { pageSchema } from "../../request.js";
import { JSON_TYPE, json, jsonWithFiles, MAX_BODY_BYTES, tooLarge } from "../../responses.js";
import { drawNumber } from "../../schemas.js";
import { type Activity, activitySchema, type Copies, copiesSchema, logSchema, replaySchema } from "./schemas.js";
import { CHALLENGE, checkExists, staffRoute } from "./shared.js";

const text = z.string().optional();

const searchEntries = nameSearch(({ entrant, name, path }: ActiveEntry) => [[entrant, name, path]]);

export const getActivity = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/activity`,
  who: "organiser",
  summary: "Everybody's entries, uploaded ones too: the failed, the pending, and then the latest",
  query: pageSchema.extend({
    state: z.enum(STATES).optional(),
    level: text,
    entrant: text,
    search: text.describe("Words of an entrant's name or id, or of a path. Exact matches come first"),
  }),
  response: { [JSON_TYPE]: activitySchema },
  async handle(call) {
    await checkExists(call);
    const { offset, limit, search, ...wanted } = call.query;
    const { all, entrants } = await activityOf(await StoredChallenge.whole(call.deps, call.challenge));
    const fits = (entry: ActiveEntry) =>
      (["state", "level"] as const).every((field) => !wanted[field] || wanted[field] === entry[field]) &&
      (!wanted.entrant || identityOf(wanted.entrant) === identityOf(entry.entrant ?? ""));
    const entries = searchEntries(all.filter(fits), search);
    const counts = { failed: 0, pending: 0, scored: 0, skipped: 0 };
    for (const { state } of all) counts[state]++;
    return json({
      total: entries.length,
      offset,
      counts,
      entrants,
      entries: entries.slice(offset, offset + limit),
    } satisfies Activity);
  },
});

export const getReplay = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/replay`,
  who: "organiser",
  summary: "Any entry's moves, and the level that they were played on",
  query: z.object({
    path: z.string().describe("As the activity gives it"),
    draw: drawNumber.default(1).describe("For a program: its run's number"),
  }),
  response: { [JSON_TYPE]: replaySchema },
  async handle({ deps, challenge: name, query: { path, draw } }) {
    const challenge = await StoredChallenge.withoutEntries(deps, name);
    const entry = pathError(path) ? undefined : await challenge.find(path);
    const content = entry && (await challenge.read(entry));
    if (!entry || !content) throw new Refusal("not-found", `The challenge has no entry ${quote(path)}.`);
    const remedy = 'Replay it with "movejudge run".';
    const fields = { entrant: entry.sender.entrant, level: entry.level };
    if ((await challenge.levelOf(entry)).program) {
      const { judge, moves, ...about } = await keptDraw(challenge, entry, draw, (report) => report);
      return jsonWithFiles({ ...fields, ...about }, { settings: judge.settings, moves }, remedy);
    }
    const { moves } = unwrap(path, content);
    if (!(moves instanceof Uint8Array) && moves.unreadable) throw new Refusal("invalid-moves", moves.unreadable);
    if (!(moves instanceof Uint8Array) || moves.length > MAX_BODY_BYTES) throw tooLarge("entry", remedy);
    // Only playing tells which member's own level a group has answered.
    const withProgress = entry.sender.group !== undefined && (await challenge.needsProgress());
    const scored = scoreEntry(entry, content, await challenge.levelOf(entry), withProgress);
    if ("reason" in scored) throw new Refusal("not-ready", scored.reason);
    const { settings } = scored.judge;
    return jsonWithFiles(fields, { settings, moves }, remedy);
  },
});

export const getCopies = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/copies`,
  who: "organiser",
  summary: "Entrants whose moves match beyond what a shared best route explains. Programs are not compared",
  query: z.object({ level: text }),
  response: { [JSON_TYPE]: copiesSchema },
  async handle(call) {
    const deadline = performance.now() + PLAYING_MS;
    await checkExists(call);
    const challenge = await StoredChallenge.whole(call.deps, call.challenge);
    const { level: wanted } = call.query;
    if (wanted !== undefined && !challenge.levelIds.includes(wanted))
      throw new Refusal("not-found", `The challenge has no level ${quote(wanted)}.`);
    const finder = new CopyFinder(
      await challenge.openLevels(),
      (await challenge.config()).bestEffort ?? { levels: new Map() },
    );
    const programLevels = await challenge.programLevels();
    const entries = (await challenge.inventory()).entries.filter(
      ({ level, settings }) => !settings && !programLevels.has(level) && level === (wanted ?? level),
    );
    const left = await playUntil(challenge, entries, deadline, (graded) => finder.add(graded));
    const groups = finder.groups().map(({ level, members }) => ({
      level,
      members: members.map(({ entrant, path, why }) => ({ entrant, path, why })),
    }));
    return json({ groups, checked: entries.length - left.length, unchecked: left.length } satisfies Copies);
  },
});

export const getLog = staffRoute({
  method: "GET",
  path: `${CHALLENGE}/log`,
  who: "organiser",
  summary: "Who changed what through the API, the latest first",
  query: pageSchema,
  response: { [JSON_TYPE]: logSchema },
  handle: async ({ deps, challenge, query }) => json(await readLog(deps.store, challenge, query.offset, query.limit)),
});
