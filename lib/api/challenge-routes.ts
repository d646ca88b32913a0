import type * as z from "zod";
import type { Standings } from "../challenge/marking/standings.js";
import { listAttempts } from "../service/intake/attempts.js";
import { Refusal } from "../service/intake/refusal.js";
import { timeText } from "../service/intake/visit.js";
import { readLedger } from "../service/standings/ledger.js";
import { challengeNameFault } from "../service/store/inbox.js";
import { INBOX } from "../service/store/keys.js";
import type { Site } from "../service/store/ports.js";
import { readResult } from "../service/store/result-files.js";
import { authenticate, enter } from "./access.js";
import type { briefSchema } from "./answer-schemas.js";
import { type HttpEvent, type HttpResult, json, MAX_BODY_BYTES, tooLarge } from "./http.js";
import { parameterOf, queryOf } from "./request.js";
import { pageSchema } from "./request-schemas.js";

export type Brief = z.infer<typeof briefSchema>;

export async function listChallenges(event: HttpEvent, site: Site): Promise<HttpResult> {
  const holder = await authenticate(site, event);
  if (holder.role === "entrant") return json({ challenges: [holder.challenge] });
  const names = (await site.store.listChildren(INBOX)).folders.map((folder) => folder.slice(INBOX.length, -1));
  return json({ challenges: names.filter((name) => !challengeNameFault(name)) });
}

export async function getBrief(event: HttpEvent, site: Site): Promise<HttpResult> {
  const { holder, visit } = await enter(site, event);
  const { config, view } = visit;
  const entrant = holder.role === "entrant" ? holder.entrant : undefined;
  const attempts = entrant === undefined ? undefined : await listAttempts(visit.challenge, entrant);
  const levels: Brief["levels"] = [];
  for (const id of view.seesBriefs ? visit.challenge.levelIds : []) {
    const open = await visit.challenge.level(id);
    const { game, level } = open.judge?.loaded ?? {};
    const used = attempts?.filter((attempt) => attempt.level === open.id).length;
    levels.push({
      id: open.id,
      game: open.game,
      points: 0,
      ...config.levels.get(open.id),
      brief: level && game ? { ...level.brief, Moves: game.moveSyntax } : {},
      attemptsUsed: used,
      attemptsLeft:
        used === undefined || config.maxAttempts === undefined ? null : Math.max(config.maxAttempts - used, 0),
      obstacle: visit.obstacleOf(open)?.message,
    });
  }
  const { title, scoring, count, maxAttempts, maxRuns } = config;
  const [opensAt, closesAt, freezeAt, revealAt] = [
    config.opensAt,
    visit.deadlineOf(entrant),
    config.freezeAt,
    config.revealAt,
  ].map(timeText);
  const rules = {
    scoring,
    count,
    feedback: view.feedback,
    maxAttempts,
    maxRuns,
    opensAt,
    closesAt,
    freezeAt,
    revealAt,
  };
  return json({ id: visit.challenge.name, title, role: holder.role, entrant, ...rules, levels } satisfies Brief);
}

export async function getLevel(event: HttpEvent, site: Site): Promise<HttpResult> {
  const { visit } = await enter(site, event);
  const level = visit.findLevel(parameterOf(event, "level"));
  if (!visit.view.seesSettings)
    throw new Refusal("hidden", 'A level\'s own file is shown only when the feedback is "replay".');
  const settings = (await visit.challenge.level(level)).judge?.settings;
  if (!settings) throw new Refusal("not-ready", "It is not clear which file is this level. status.json says why.");
  if (!(settings instanceof Uint8Array) || settings.length > MAX_BODY_BYTES * 0.74)
    throw tooLarge("level, in base64,", "Ask the organiser for it.");
  return json({ id: level, settings: Buffer.from(settings).toString("base64") });
}

export async function getStandings(event: HttpEvent, site: Site): Promise<HttpResult> {
  const { visit } = await enter(site, event);
  const { offset, limit } = queryOf(event, pageSchema);
  const { view, config, challenge } = visit;
  if (!view.seesBriefs) throw new Refusal("not-open", `The challenge opens at ${timeText(config.opensAt)}.`);
  if (!view.board)
    throw new Refusal(
      "hidden",
      `The standings are hidden${config.revealAt ? ` until ${timeText(config.revealAt)}` : ""}.`,
    );
  const [{ tally }, published] = await Promise.all([
    readLedger(site.store, challenge.name),
    readResult<Standings>(site.store, challenge.name, "standings.json"),
  ]);
  const { rows, ...board } = view.board(tally, published?.pending ?? 0);
  return json({ ...board, total: rows.length, offset, rows: rows.slice(offset, offset + limit) });
}
