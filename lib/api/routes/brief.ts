import type { OpenLevel } from "../../challenge/levels/levels.js";
import { describeLevel } from "../../engine/describe.js";
import type { Game, Level } from "../../engine/game.js";
import { unlessPluginFails } from "../../engine/plugins/calls.js";
import type { Principal } from "../../service/admin/tokens.js";
import { admissionOf, banOf } from "../../service/intake/admission.js";
import { type Attempt, listAttempts } from "../../service/intake/attempts.js";
import { markingDueAt } from "../../service/intake/on-record.js";
import { type RequestContext, timeText } from "../../service/intake/request-context.js";
import { isSignUpOpen } from "../../service/sign-up/sign-up.js";
import { refusalField } from "../problems.js";
import { JSON_TYPE, jsonFor } from "../responses.js";
import { route } from "../route.js";
import { type Brief, briefSchema } from "../schemas.js";

type LevelBrief = Brief["levels"][number];

/** The room for all the tasks of one brief, which keeps it well under the size that a Lambda may return. */
const MAX_TASKS_BYTES = 2_000_000;

/** The tasks of visible levels, as pages poll the brief and a large board is slow to write. One too long is undefined. */
const wholeTasks = new WeakMap<Level, string | undefined>();

const within = (text: string, bytes: number) => (Buffer.byteLength(text) <= bytes ? text : undefined);

function wholeTaskOf(game: Game, level: Level): string | undefined {
  if (!wholeTasks.has(level)) wholeTasks.set(level, within(describeLevel(game, level), MAX_TASKS_BYTES));
  return wholeTasks.get(level);
}

function taskOf(
  { challenge, view }: RequestContext,
  { id, program }: OpenLevel,
  game: Game,
  level: Level,
): string | undefined {
  // A plug-in that fails to draw one level must not take the whole challenge's brief with it.
  const task = unlessPluginFails(() =>
    view.feedbackOn(id) === "replay" && !program
      ? wholeTaskOf(game, level)
      : describeLevel(game, level, { hidden: true, program }),
  );
  return typeof task === "string" ? within(task, MAX_TASKS_BYTES / challenge.levelIds.length) : undefined;
}

const movesFact = (level: Level): string => level.task(true).answer.replace(/\n\n.*|`/gs, "");

/** A level as the public sees it, which is no more than the board's heading shows. */
async function levelForPublic({ challenge, config }: RequestContext, id: string): Promise<LevelBrief> {
  const { game, objective, hasView, recipe, program } = await challenge.level(id);
  return {
    id,
    game,
    objective,
    hasView: hasView || undefined,
    recipe: recipe && true,
    program,
    points: 0,
    ...config.levels.get(id),
    feedback: "none",
    brief: {},
    attemptsLeft: null,
  };
}

async function levelForToken(
  context: RequestContext,
  id: string,
  entrant?: string,
  every: Attempt[] = [],
): Promise<LevelBrief> {
  const { config, challenge, view } = context;
  const open = await challenge.level(id);
  const own = entrant === undefined ? undefined : context.callingPlugin(id, () => open.of(entrant));
  const { game, level } = (own ?? open).judge?.loaded ?? {};
  const drawn = open.recipe &&
    !open.program && { Level: `Each entrant has their own, of difficulty ${open.recipe.difficulty}` };
  const maxAttempts = context.maxAttemptsOn(id, entrant);
  const used = entrant === undefined ? undefined : every.filter((attempt) => attempt.level === id).length;
  const { refusal, nextAttemptAt } = entrant === undefined ? {} : await admissionOf(context, entrant, open, every);
  return {
    id,
    game: open.game,
    objective: open.objective,
    points: 0,
    ...config.levels.get(id),
    // Each draw brings its own par, and a written one is then ignored.
    ...(open.recipe && !open.hasView && { par: open.program ? undefined : own?.par }),
    description: config.levelDescriptions.get(id),
    feedback: view.feedbackOn(id),
    hasView: open.hasView || undefined,
    recipe: open.recipe && true,
    program: open.program,
    brief: { ...drawn, ...level?.brief, ...(level && { Moves: movesFact(level) }) },
    task: game && level && taskOf(context, open, game, level),
    attemptsUsed: used,
    attemptsLeft: used === undefined || maxAttempts === Infinity ? null : Math.max(maxAttempts - used, 0),
    nextAttemptAt: timeText(nextAttemptAt),
    refusal: refusalField(refusal),
    obstacle: context.obstacleOf(open)?.message,
  };
}

async function briefOf(context: RequestContext, principal?: Principal): Promise<Brief> {
  const { config, challenge, view } = context;
  const entrant = principal?.role === "entrant" ? principal.entrant : undefined;
  const attempts = entrant === undefined ? undefined : await listAttempts(challenge, entrant);
  // Somebody who may only sign up sees the description and rules, but no levels or announcements.
  const mayWatch = principal !== undefined || config.board === "public";
  const levels: LevelBrief[] = [];
  for (const id of view.seesBriefs && mayWatch ? challenge.levelIds : [])
    levels.push(await (principal ? levelForToken(context, id, entrant, attempts) : levelForPublic(context, id)));
  const announced = config.announcements.filter(({ at }) => mayWatch && at <= context.now).reverse();
  const { title, description, scoring, count, ties, maxAttemptsPerDay, maxRuns, late } = config;
  return {
    id: challenge.name,
    title,
    description,
    role: principal ? (entrant === undefined ? "organiser" : "entrant") : "public",
    entrant,
    refusal: entrant === undefined ? undefined : refusalField(banOf(context, entrant)),
    scoring,
    count,
    ties,
    feedback: view.feedback,
    maxAttempts: context.maxAttemptsOf(entrant),
    maxAttemptsPerDay,
    maxRuns,
    partial: config.partial || undefined,
    late: late && { dueAt: new Date(await markingDueAt(context, late, entrant)).toISOString(), perDay: late.perDay },
    opensAt: timeText(config.opensAt),
    closesAt: timeText(context.deadlineOf(entrant)),
    freezeAt: timeText(config.freezeAt),
    revealAt: timeText(config.revealAt),
    board: config.board === "public" ? "public" : undefined,
    signUp: isSignUpOpen(context) ? { needsCode: config.signUp?.code !== undefined } : undefined,
    announcements:
      announced.length > 0 ? announced.map(({ at, text }) => ({ at: new Date(at).toISOString(), text })) : undefined,
    levels,
  };
}

export const getBrief = route({
  method: "GET",
  path: "/v1/challenges/{id}",
  who: "briefReader",
  summary: "A challenge's rules, times, levels and attempts left. With a public board or sign-up it needs no token",
  response: { [JSON_TYPE]: briefSchema },
  handle: async ({ principal, context }) => jsonFor(principal, await briefOf(context, principal)),
});
