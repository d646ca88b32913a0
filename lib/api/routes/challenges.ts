import * as z from "zod";
import { dueAtFor } from "../../challenge/marking/attempts.js";
import { readPage } from "../../service/board/page.js";
import { listAttempts } from "../../service/intake/attempts.js";
import { Refusal } from "../../service/intake/refusal.js";
import { timeText } from "../../service/intake/visit.js";
import { Damaged } from "../../service/store/derived.js";
import { challengeNameFault } from "../../service/store/inbox.js";
import { INBOX } from "../../service/store/keys.js";
import { whoseEntries } from "../access.js";
import { type Brief, boardSchema, briefSchema, challengesSchema, levelSchema } from "../answer-schemas.js";
import { JSON_TYPE, json, MAX_BODY_BYTES, tooLarge } from "../answers.js";
import { pageSchema, parameterOf } from "../request.js";
import { route } from "../route.js";

export const listChallenges = route({
  method: "GET",
  path: "/v1/challenges",
  who: "holder",
  summary: "The challenges that the token covers",
  answer: { [JSON_TYPE]: challengesSchema },
  async handle({ holder, site }) {
    if (holder.role === "entrant") return json({ challenges: [holder.challenge] });
    const names = (await site.store.listChildren(INBOX)).folders.map((folder) => folder.slice(INBOX.length, -1));
    return json({ challenges: names.filter((name) => !challengeNameFault(name)) });
  },
});

export const getBrief = route({
  method: "GET",
  path: "/v1/challenges/{id}",
  who: "member",
  summary: "A challenge's rules, times, levels and attempts left",
  answer: { [JSON_TYPE]: briefSchema },
  async handle({ holder, visit }) {
    const { config, view } = visit;
    const entrant = holder.role === "entrant" ? holder.entrant : undefined;
    const attempts = entrant === undefined ? undefined : await listAttempts(visit.challenge, entrant);
    const levels: Brief["levels"] = [];
    for (const id of view.seesBriefs ? visit.challenge.levelIds : []) {
      const open = await visit.challenge.level(id);
      const own = entrant === undefined ? undefined : visit.trusting(id, () => open.of(entrant));
      const { game, level } = (own ?? open).judge?.loaded ?? {};
      const drawn = open.recipe && { Level: `Each entrant has their own, of difficulty ${open.recipe.difficulty}` };
      const maxAttempts = visit.maxAttemptsOn(id, entrant);
      const used = attempts?.filter((attempt) => attempt.level === open.id).length;
      levels.push({
        id: open.id,
        game: open.game,
        points: 0,
        ...config.levels.get(open.id),
        ...(own?.par !== undefined && { par: own.par }),
        brief: { ...drawn, ...level?.brief, ...(level && game?.moveSyntax && { Moves: game.moveSyntax }) },
        attemptsUsed: used,
        attemptsLeft: used === undefined || maxAttempts === Infinity ? null : Math.max(maxAttempts - used, 0),
        obstacle: visit.obstacleOf(open)?.message,
      });
    }
    const { title, scoring, count, maxAttempts, maxRuns } = config;
    return json({
      ...{ id: visit.challenge.name, title, role: entrant === undefined ? "organiser" : "entrant", entrant },
      ...{ scoring, count, feedback: view.feedback, maxAttempts, maxRuns },
      partial: config.partial || undefined,
      late: config.late && {
        dueAt: new Date(dueAtFor(entrant ?? "", config.late, config)).toISOString(),
        perDay: config.late.perDay,
      },
      opensAt: timeText(config.opensAt),
      closesAt: timeText(visit.deadlineOf(entrant)),
      freezeAt: timeText(config.freezeAt),
      revealAt: timeText(config.revealAt),
      levels,
    } satisfies Brief);
  },
});

export const getLevel = route({
  method: "GET",
  path: "/v1/challenges/{id}/levels/{level}",
  who: "member",
  summary: "A level's file, where the feedback is `replay`. Under a recipe, an entrant gets their own level",
  query: z.object({ entrant: z.string().optional().describe("For an organiser: whose level, under a recipe") }),
  answer: { [JSON_TYPE]: levelSchema },
  async handle({ request, holder, visit, query }) {
    const level = visit.findLevel(parameterOf(request, "level"));
    if (visit.view.feedbackOn(level) !== "replay")
      throw new Refusal("hidden", 'A level\'s own file is shown only when the feedback is "replay".');
    const open = await visit.challenge.level(level);
    // An invalid file may be a recipe with a slip in it, and so hold the seed.
    if (holder.role === "entrant" && !open.valid) throw visit.obstacleOf(open);
    const entrant =
      holder.role !== "entrant" && query.entrant === undefined
        ? undefined
        : whoseEntries(holder, query.entrant?.normalize("NFC"));
    const settings = (entrant === undefined ? open : visit.trusting(level, () => open.of(entrant)))?.judge?.settings;
    if (!settings) throw new Refusal("not-ready", "It is not clear which file is this level. status.json says why.");
    if (!(settings instanceof Uint8Array) || settings.length > MAX_BODY_BYTES * 0.74)
      throw tooLarge("level, in base64,", "Ask the organiser for it.");
    return json({ id: level, settings: Buffer.from(settings).toString("base64") });
  },
});

export const getStandings = route({
  method: "GET",
  path: "/v1/challenges/{id}/standings",
  who: "member",
  summary: "The standings, as this token may see them",
  query: pageSchema,
  answer: { [JSON_TYPE]: boardSchema },
  async handle({ site, visit, onDamaged, query: { offset, limit } }) {
    const { view, config, challenge } = visit;
    if (!view.seesBriefs) throw new Refusal("not-open", `The challenge opens at ${timeText(config.opensAt)}.`);
    if (!view.board)
      throw new Refusal(
        "hidden",
        `The standings are hidden${config.revealAt ? ` until ${timeText(config.revealAt)}` : ""}.`,
      );
    const { before, show } = view.board;
    const request = { challenge: challenge.name, config, before, offset, limit };
    const { total, ...standings } = await readPage(site.store, request).catch(async (error) => {
      if (!(error instanceof Damaged)) throw error;
      await onDamaged?.(challenge.name);
      throw new Refusal("busy", "The standings are being counted again. Try again in a moment.");
    });
    const { rows, ...board } = show(standings);
    return json({ ...board, total, offset, rows });
  },
});
