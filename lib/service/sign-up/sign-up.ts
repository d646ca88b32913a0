import { randomUUID } from "node:crypto";
import { tidyName } from "../admin/entrants.js";
import { type Claim, claim, claimKeysOf } from "../admin/names.js";
import { freeSeat, isFull } from "../admin/seats.js";
import { entrantError, issueScopedToken } from "../admin/tokens.js";
import { Refusal } from "../intake/refusal.js";
import { type RequestContext, timeText } from "../intake/request-context.js";
import { readJson } from "../store/json.js";
import { checkCode, type RemoteAddress } from "./code.js";
import { isInUse, nameError } from "./names.js";

export interface SignUpRequest {
  name: string;
  code: string;
  origin?: RemoteAddress;
}

/** People may sign up before a challenge opens, and until it closes. */
export const isSignUpOpen = ({ config, now }: RequestContext): boolean =>
  config.signUp !== undefined && now <= (config.closesAt ?? Infinity);

const taken = () => new Refusal("name-taken", "That name, or one that looks like it, is in use. Choose another.");
const full = () => new Refusal("full", "The challenge has no room for more entrants.");
const closed = ({ config }: RequestContext) =>
  new Refusal("not-open", `Sign-up closed at ${timeText(config.closesAt)}.`);

/** The refusal that any sign-up would get now, whatever its name. */
export async function signUpRefusal(context: RequestContext): Promise<Refusal | undefined> {
  const { challenge, config } = context;
  if (!config.signUp || !isSignUpOpen(context)) return closed(context);
  return (await isFull(challenge.store, challenge.name, config.signUp.most)) ? full() : undefined;
}

/** Claims a name and a seat, and issues a token. A crash can waste a name or a seat, but never gives one out twice. */
export async function signUp(context: RequestContext, { name, code, origin }: SignUpRequest) {
  const { store, name: challenge } = context.challenge;
  const rules = context.config.signUp;
  if (!rules || !isSignUpOpen(context)) throw closed(context);
  // The code is checked first, so that only those who have it learn which names are in use.
  await checkCode(context, code, origin);
  const principal = { role: "entrant", challenge, entrant: tidyName(name).replace(/\s+/g, " ") } as const;
  const error = nameError(principal.entrant) ?? entrantError(principal);
  if (error) throw new Refusal("malformed", error);
  let seat = await freeSeat(store, challenge, rules.most);
  if (!seat) throw full();
  if (await isInUse(context, principal.entrant)) throw taken();
  const record: Claim = { entrant: principal.entrant, signUp: randomUUID() };
  const tried: string[] = [];
  const take = (key: string) => {
    tried.push(key);
    return claim(store, key, record);
  };
  try {
    for (const key of claimKeysOf(principal)) if (!(await take(key))) throw taken();
    while (seat && !(await take(seat))) seat = await freeSeat(store, challenge, rules.most);
    if (!seat) throw full();
    return { entrant: principal.entrant, token: await issueScopedToken(store, principal, context.now) };
  } catch (error) {
    // Rolls back. A failed write may still have left its file, so each is read to see whether it is this sign-up's.
    for (const key of new Set(tried.reverse()))
      if ((await readJson<Claim>(store, key))?.signUp === record.signUp) await store.delete(key);
    throw error;
  }
}
