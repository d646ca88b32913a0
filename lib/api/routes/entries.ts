import type { HonoRequest } from "hono";
import pMap from "p-map";
import * as z from "zod";
import { unwrap } from "../../challenge/entries/envelope.js";
import type { Entry } from "../../challenge/entries/inventory.js";
import { membersOf } from "../../challenge/entries/senders.js";
import { shownLevelOf } from "../../pages/draws.js";
import { onBehalfOf } from "../../service/admin/on-behalf.js";
import { listAttempts, readAttempt } from "../../service/intake/attempts.js";
import { entryOf, pastEntryReader } from "../../service/intake/history.js";
import { keptDraw } from "../../service/intake/kept-draws.js";
import { markedHistory, uploadIdOf, uploadsIn } from "../../service/intake/marked-history.js";
import { readOnRecord } from "../../service/intake/on-record.js";
import { Refusal } from "../../service/intake/refusal.js";
import type { RequestContext } from "../../service/intake/request-context.js";
import { submit } from "../../service/intake/submit.js";
import type { Content } from "../../text/content.js";
import { identityOf } from "../../text/identity.js";
import { quote } from "../../text/wording.js";
import { bodyOf, FORM_TYPE, Form, flag, isForm, pageSchema, parameterOf, WRITE_HEADERS } from "../request.js";
import { BYTES_TYPE, checkResponseSize, JSON_TYPE, json, jsonWithFiles } from "../responses.js";
import { route } from "../route.js";
import { drawNumber, entriesSchema, entrySchema, receiptSchema } from "../schemas.js";

const whose = z
  .string()
  .optional()
  .describe("Whose entries. An organiser must give it; an entrant may give only their own name");

async function fileOf(request: HonoRequest): Promise<{ name?: string; bytes: Uint8Array }> {
  if (!isForm(request)) return { bytes: await bodyOf(request) };
  const form = await Form.of(request);
  return form.namedFile(form.has("program") ? "program" : "moves");
}

export const postEntry = route({
  method: "POST",
  path: "/v1/challenges/{id}/levels/{level}/entries",
  who: "entrant",
  summary: "Enter a moves file or a program. It is stored for good before the answer is sent",
  query: z.object({
    entrant: z.string().optional().describe("For an admin: on whose behalf. It is logged"),
    language: z
      .string()
      .optional()
      .describe(
        "Of a program, in place of its file's name: `python`, `javascript` or `mjs`. A zip or a WASI module needs none",
      ),
  }),
  headers: WRITE_HEADERS,
  body: {
    [BYTES_TYPE]: z.file(),
    [FORM_TYPE]: z.object({ moves: z.file().optional(), program: z.file().optional() }).describe("One of the two"),
  },
  statuses: [201],
  response: { [JSON_TYPE]: receiptSchema },
  async handle({ request, deps, principal, context, entrant, query, onStored }) {
    const sender =
      principal.role === "entrant" ? { entrant, name: principal.name } : await onBehalfOf(context, entrant, principal);
    const file = await fileOf(request);
    const submission = {
      ...sender,
      level: parameterOf(request, "level"),
      idempotencyKey: request.header("Idempotency-Key"),
      moves: file.bytes,
      language: query.language || file.name,
      checkReceipt: json,
    };
    const { key, ...receipt } = await submit(context, submission, deps.handover);
    await onStored?.(key);
    return json(receipt, 201);
  },
});

export const listEntries = route({
  method: "GET",
  path: "/v1/challenges/{id}/entries",
  who: "owner",
  summary: "An entrant's entries and their feedback",
  query: pageSchema.extend({
    entrant: whose,
    level: z.string().optional().describe("Only the entries on this level"),
    marked: flag("Adds uploaded entries, points and which entry counts, and puts the newest first"),
  }),
  response: { [JSON_TYPE]: entriesSchema },
  async handle({ context, entrant, query: { offset, limit, level, marked } }) {
    const wanted = level === undefined ? undefined : context.findLevel(level);
    async function pageOf<Item extends { level: string }>(all: Item[], describe: (item: Item) => Promise<object>) {
      const items = all.filter((item) => wanted === undefined || item.level === wanted);
      let size = 0;
      const describeWithinLimit = async (item: Item) => {
        const entry = await describe(item);
        size += JSON.stringify(entry).length;
        checkResponseSize(size);
        return entry;
      };
      const entries = await pMap(items.slice(offset, offset + limit), describeWithinLimit, { concurrency: 8 });
      return { entrant, total: items.length, offset, entries };
    }
    if (marked !== "true")
      return json(await pageOf(await listAttempts(context.challenge, entrant), pastEntryReader(context, entrant)));
    const { sent, describe, ...marks } = await markedHistory(context, entrant);
    return json({ ...(await pageOf(sent, describe)), ...marks });
  },
});

async function findUpload(context: RequestContext, entrant: string, level: string, id: string) {
  const uploads = uploadsIn(await readOnRecord(context, entrant), context, entrant);
  const known = uploads.find((each) => each.level === level && uploadIdOf(each.path) === id);
  // Since the last rebuild, a replaced zip may have given that path to somebody else.
  const entry = known && (await context.challenge.find(known.path));
  const content =
    entry &&
    membersOf(entry.sender).map(identityOf).includes(identityOf(entrant)) &&
    (await context.challenge.read(entry));
  if (!content) throw new Refusal("not-found", `There is no upload ${quote(id)} at this level.`);
  const { moves } = unwrap(entry.path, content);
  if ("unreadable" in moves && moves.unreadable) throw new Refusal("not-found", moves.unreadable);
  return { entry, moves, fields: { upload: id } };
}

async function findAttempt(context: RequestContext, entrant: string, level: string, number: string) {
  const found = (await listAttempts(context.challenge, entrant)).find(
    (each) => each.level === level && String(each.attempt) === number,
  );
  const envelope = found && (await readAttempt(context.challenge, found));
  if (!found || !envelope) throw new Refusal("not-found", `There is no attempt ${quote(number)} at this level.`);
  const { receivedAt, language, moves } = envelope;
  return { entry: entryOf(found), moves, fields: { attempt: found.attempt, receivedAt, language } };
}

/** The replay of an entry on a level with a view, which the page cannot make since it never has the settings. */
async function recordingOf(context: RequestContext, entrant: string, level: string, file: Content) {
  const open = await context.challenge.level(level);
  if (!open.hasView || open.program || context.view.feedbackOn(level) !== "replay") return undefined;
  if (!open.valid) throw context.obstacleOf(open);
  return context.callingPlugin(level, () => open.of(entrant)?.judge.read(file).record());
}

/** One draw of a program, with what the page needs to replay it. */
async function drawOf(context: RequestContext, entry: Entry, number: number) {
  const { challenge, view } = context;
  const { level } = entry;
  if (view.feedbackOn(level) === "none") throw new Refusal("hidden", "This level's results are hidden.");
  const { run, judge, moves } = await keptDraw(challenge, entry, number, (report) => view.report(level, report));
  if (!judge.loaded.game?.hasView) return { fields: { run }, files: { moves, settings: judge.playerFile } };
  const { frames } = context.callingPlugin(level, () => shownLevelOf(judge, judge.read(moves)));
  return { fields: { run, recorded: { frames, problems: [] } }, files: { moves } };
}

export const getEntry = route({
  method: "GET",
  path: "/v1/challenges/{id}/levels/{level}/entries/{attempt}",
  who: "owner",
  summary: "The file that was entered, by its attempt's number or its upload's id",
  query: z.object({
    entrant: whose,
    replay: flag("Adds `recorded`"),
    draw: drawNumber
      .optional()
      .describe("For a program: the draw to replay, by its run's number from 1. An entrant gets only shown ones"),
  }),
  response: { [JSON_TYPE]: entrySchema },
  async handle({ request, context, entrant, query }) {
    const level = context.findLevel(parameterOf(request, "level"));
    const number = parameterOf(request, "attempt");
    const remedy = "Ask the organiser for the file.";
    const find = number.startsWith("upload-") ? findUpload : findAttempt;
    const { entry, moves, fields } = await find(context, entrant, level, number);
    if (query.draw !== undefined) {
      const draw = await drawOf(context, entry, query.draw);
      return jsonWithFiles({ level, ...fields, ...draw.fields }, draw.files as Record<string, Content>, remedy);
    }
    const recorded = query.replay === "true" ? await recordingOf(context, entrant, level, moves) : undefined;
    return jsonWithFiles({ level, ...fields, recorded }, { moves }, remedy);
  },
});
