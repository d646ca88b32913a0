import * as z from "zod";
import { tokenIdOf } from "../../../service/admin/entrants.js";
import { asFirstTry } from "../../../service/admin/idempotency.js";
import type { Actor } from "../../../service/admin/log.js";
import type { TokenRecord } from "../../../service/admin/tokens.js";
import { Refusal } from "../../../service/intake/refusal.js";
import { challengeNameError, hasChallenge } from "../../../service/store/inbox.js";
import { digestOf } from "../../../service/store/keys.js";
import { quote } from "../../../text/wording.js";
import type { Call } from "../../access.js";
import { bodyOf, flag, malformed } from "../../request.js";
import { type Route, route } from "../../route.js";

export type StaffCall = Call & { principal: TokenRecord; challenge: string };

export const CHALLENGE = "/v1/challenges/{id}";

/** Declares a route of the `admin` Lambda. The challenge's name is checked first, since keys are made from it. */
export const staffRoute = <Caller extends "organiser" | "admin", Query extends z.ZodObject>(
  declared: Route<Caller, Query>,
): Route =>
  route<Caller, Query>({
    ...declared,
    lambda: "admin",
    async handle(call) {
      const error = declared.path.startsWith(CHALLENGE) && challengeNameError((call as StaffCall).challenge);
      if (error) throw malformed(`No challenge can have that name. ${error}`);
      return declared.handle(call);
    },
  });

export async function checkExists({ deps, challenge }: StaffCall): Promise<void> {
  if (!(await hasChallenge(deps.store, challenge)))
    throw new Refusal("not-found", `There is no challenge ${quote(challenge)}.`);
}

/** Who is writing. With an idempotency key, every try of the request is the same write. */
export async function actorOf({ deps, challenge, principal, receivedAt, request }: StaffCall): Promise<Actor> {
  const actor = { store: deps.store, challenge, by: tokenIdOf(principal), now: receivedAt };
  const key = request.header("Idempotency-Key");
  if (key === undefined) return actor;
  const { pathname, search } = new URL(request.url);
  const parts = [request.method, pathname, search, request.header("if-match"), digestOf(await bodyOf(request))];
  return asFirstTry(actor, key, digestOf(JSON.stringify(parts)));
}

/** Unknown parameters are refused, so that a misspelt `preview` stores nothing. */
export const previewQuery = z.strictObject({ preview: flag("Stores nothing, and says what would happen") });
