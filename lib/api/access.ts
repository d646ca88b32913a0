import { findToken, type Holder } from "../service/admin/tokens.js";
import { Refusal } from "../service/intake/refusal.js";
import { Visit } from "../service/intake/visit.js";
import type { Site } from "../service/store/ports.js";
import type { HttpEvent } from "./http.js";
import { parameterOf } from "./request.js";

export async function authenticate(site: Site, { headers }: HttpEvent): Promise<Holder> {
  const token = /^\s*Bearer\s+(\S+)\s*$/i.exec(headers.authorization ?? "")?.[1];
  if (!token) throw new Refusal("no-token", 'This needs a token, sent as "Authorization: Bearer TOKEN".');
  const holder = await findToken(site.store, token);
  if (!holder)
    throw new Refusal("no-token", "The token is unknown or has been revoked. Ask the organiser for a new one.");
  return holder;
}

/** Opens the challenge that the path names, for somebody whose token covers it. */
export async function enter(site: Site, event: HttpEvent): Promise<{ holder: Holder; visit: Visit }> {
  const holder = await authenticate(site, event);
  const challenge = parameterOf(event, "id");
  if (holder.role === "entrant" && holder.challenge !== challenge)
    throw new Refusal("not-yours", "The token is for another challenge.");
  return { holder, visit: await Visit.open(site, challenge, holder.role, event.requestContext.timeEpoch) };
}
