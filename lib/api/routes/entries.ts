import pMap from "p-map";
import * as z from "zod";
import { type Attempt, listAttempts, readAttempt } from "../../service/intake/attempts.js";
import { historian } from "../../service/intake/history.js";
import { Refusal } from "../../service/intake/refusal.js";
import { submit } from "../../service/intake/submit.js";
import { quote } from "../../text/wording.js";
import { entriesSchema, entrySchema, receiptSchema } from "../answer-schemas.js";
import { checkAnswerSize, JSON_TYPE, json } from "../answers.js";
import { bodyOf, FORM_TYPE, Form, isForm, pageSchema, parameterOf } from "../request.js";
import { route } from "../route.js";

const whose = z
  .string()
  .optional()
  .describe("Whose entries. An organiser must give it; an entrant may give only their own name");

const idempotencyKey = z.string().regex(/^[ -~]{1,255}$/, "It must be 1 to 255 printable ASCII characters");

export const postEntry = route({
  method: "POST",
  path: "/v1/challenges/{id}/levels/{level}/entries",
  who: "entrant",
  summary: "Enter a moves file. It is stored for good before the answer is sent",
  headers: { "Idempotency-Key": idempotencyKey.optional() },
  body: { "application/octet-stream": z.file(), [FORM_TYPE]: z.object({ moves: z.file() }) },
  status: 201,
  answer: { [JSON_TYPE]: receiptSchema },
  async handle({ request, site, visit, entrant, onStored }) {
    const submission = {
      entrant,
      level: parameterOf(request, "level"),
      idempotencyKey: request.header("Idempotency-Key"),
      moves: isForm(request) ? await (await Form.of(request)).file("moves") : await bodyOf(request),
      checkAnswer: json,
    };
    const { key, ...receipt } = await submit(visit, submission, site.handover);
    await onStored?.(key);
    return json(receipt, 201);
  },
});

export const listEntries = route({
  method: "GET",
  path: "/v1/challenges/{id}/entries",
  who: "owner",
  summary: "An entrant's entries and their feedback",
  query: pageSchema.extend({ entrant: whose }),
  answer: { [JSON_TYPE]: entriesSchema },
  async handle({ visit, entrant, query: { offset, limit } }) {
    const attempts = await listAttempts(visit.challenge, entrant);
    const tell = historian(visit, entrant);
    let size = 0;
    const tellWithinLimit = async (attempt: Attempt) => {
      const entry = await tell(attempt);
      size += JSON.stringify(entry).length;
      checkAnswerSize(size);
      return entry;
    };
    const entries = await pMap(attempts.slice(offset, offset + limit), tellWithinLimit, { concurrency: 8 });
    return json({ entrant, total: attempts.length, offset, entries });
  },
});

export const getEntry = route({
  method: "GET",
  path: "/v1/challenges/{id}/levels/{level}/entries/{attempt}",
  who: "owner",
  summary: "The file that was entered",
  query: z.object({ entrant: whose }),
  answer: { [JSON_TYPE]: entrySchema },
  async handle({ request, visit, entrant }) {
    const [level, number] = [visit.findLevel(parameterOf(request, "level")), parameterOf(request, "attempt")];
    const found = (await listAttempts(visit.challenge, entrant)).find(
      (each) => each.level === level && String(each.attempt) === number,
    );
    const envelope = found && (await readAttempt(visit.challenge, found));
    if (!found || !envelope) throw new Refusal("not-found", `There is no attempt ${quote(number)} at this level.`);
    return json({
      level,
      attempt: found.attempt,
      receivedAt: envelope.receivedAt,
      moves: Buffer.from(envelope.moves).toString("base64"),
    });
  },
});
