import pMap from "p-map";
import { type Holder, holderFault } from "../service/admin/tokens.js";
import { type Attempt, listAttempts, readAttempt } from "../service/intake/attempts.js";
import { historian } from "../service/intake/history.js";
import { Refusal } from "../service/intake/refusal.js";
import { submit } from "../service/intake/submit.js";
import type { Site } from "../service/store/ports.js";
import { quote } from "../text/wording.js";
import { enter } from "./access.js";
import { checkAnswerSize, type HttpEvent, type HttpResult, json } from "./http.js";
import { bodyOf, Form, isForm, malformed, parameterOf, queryOf, validated } from "./request.js";
import { entrantSchema, idempotencyKeySchema, pageSchema } from "./request-schemas.js";

export async function postEntry(event: HttpEvent, site: Site, onStored?: (key: string) => void): Promise<HttpResult> {
  const { holder, visit } = await enter(site, event);
  if (holder.role !== "entrant")
    throw new Refusal("not-yours", "Only an entrant's token can enter. An organiser adds files to the folder.");
  const { key, ...receipt } = await submit(visit, {
    entrant: holder.entrant,
    level: parameterOf(event, "level"),
    idempotencyKey: validated(idempotencyKeySchema, event.headers["idempotency-key"], "the Idempotency-Key"),
    moves: isForm(event) ? await (await Form.of(event)).file("moves") : bodyOf(event),
    checkAnswer: json,
  });
  onStored?.(key);
  return json(receipt, 201);
}

function whoseEntries(event: HttpEvent, holder: Holder): string {
  const asked = queryOf(event, entrantSchema).entrant?.normalize("NFC");
  if (holder.role === "entrant") {
    if (asked !== undefined && asked !== holder.entrant)
      throw new Refusal("not-yours", "An entrant's token reads only their own entries.");
    return holder.entrant;
  }
  const fault =
    asked === undefined
      ? "Say whose entries with ?entrant=NAME."
      : holderFault({ role: "entrant", challenge: "any", entrant: asked });
  if (asked === undefined || fault) throw malformed(fault ?? "");
  return asked;
}

export async function listEntries(event: HttpEvent, site: Site): Promise<HttpResult> {
  const { holder, visit } = await enter(site, event);
  const entrant = whoseEntries(event, holder);
  const { offset, limit } = queryOf(event, pageSchema);
  const attempts = await listAttempts(visit.challenge, entrant);
  const tell = historian(visit);
  let size = 0;
  const tellWithinLimit = async (attempt: Attempt) => {
    const entry = await tell(attempt);
    size += JSON.stringify(entry).length;
    checkAnswerSize(size);
    return entry;
  };
  const entries = await pMap(attempts.slice(offset, offset + limit), tellWithinLimit, { concurrency: 8 });
  return json({ entrant, total: attempts.length, offset, entries });
}

export async function getEntry(event: HttpEvent, site: Site): Promise<HttpResult> {
  const { holder, visit } = await enter(site, event);
  const entrant = whoseEntries(event, holder);
  const [level, number] = [visit.findLevel(parameterOf(event, "level")), parameterOf(event, "attempt")];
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
}
