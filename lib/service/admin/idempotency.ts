// Lets a repeated write find its first try, whose answer may have been lost.
import { randomUUID } from "node:crypto";
import { Refusal } from "../intake/refusal.js";
import { JSON_TYPE, readJson } from "../store/json.js";
import { digestOf } from "../store/keys.js";
import { type Actor, ERASED, earlierTry, LOG } from "./log.js";

interface FirstTry {
  /** The request's hash. The record holds nothing else of the request, so it names nobody. */
  request: string;
  id: string;
  now: number;
}

/** Gives every try with one idempotency key the id and time of the first, and so the same line in the log. */
export async function asFirstTry(actor: Actor, idempotencyKey: string, request: string): Promise<Actor> {
  const { store, challenge, by } = actor;
  const key = `${LOG}keys/${digestOf(JSON.stringify([challenge, by, idempotencyKey]))}.json`;
  const record = { format: 1, request, id: randomUUID(), now: actor.now };
  const isFirst = await store.create(key, Buffer.from(`${JSON.stringify(record)}\n`), { contentType: JSON_TYPE });
  const first = isFirst ? record : await readJson<FirstTry>(store, key);
  if (!first) throw new Refusal("busy", "A request with this Idempotency-Key is under way. Try again.");
  if (first.request !== request)
    throw new Refusal("key-reused", "Another request had this Idempotency-Key. Send a new key.");
  const same = { ...actor, id: first.id, now: first.now };
  const line = isFirst ? undefined : await earlierTry(same);
  // Finishing that write would store the person's name again.
  if (line?.outcome === "unsure" && JSON.stringify(line).includes(ERASED))
    throw new Refusal("key-reused", "Somebody whom this request names has been erased since its first try.");
  return same;
}
