import type { HonoRequest } from "hono";
import type { Config } from "../challenge/config/config.js";
import type { Viewer } from "../challenge/exports/audience.js";
import { tidyName } from "../service/admin/entrants.js";
import { entrantError, findToken, type Principal, type TokenRecord } from "../service/admin/tokens.js";
import { Refusal } from "../service/intake/refusal.js";
import { RequestContext } from "../service/intake/request-context.js";
import type { Dependencies } from "../service/store/ports.js";
import { identityOf } from "../text/identity.js";
import { malformed, parameterOf, queryOf } from "./request.js";

export interface Call {
  request: HonoRequest;
  receivedAt: number;
  /** The network address that the request came from. */
  address?: string;
  deps: Dependencies;
  isEvaluateOpen: boolean;
  onStored?(key: string): unknown;
  onDamaged?(challenge: string): unknown;
}

const noToken = () => new Refusal("no-token", 'This needs a token, sent as "Authorization: Bearer TOKEN".');

export const bearerTokenOf = (request: HonoRequest): string | undefined =>
  /^\s*Bearer\s+(\S+)\s*$/i.exec(request.header("authorization") ?? "")?.[1];

async function authenticate({ deps, request }: Call): Promise<TokenRecord> {
  const token = bearerTokenOf(request);
  if (!token) throw noToken();
  const principal = await findToken(deps.store, token);
  if (!principal)
    throw new Refusal("no-token", "The token is unknown or has been revoked. Ask the organiser for a new one.");
  return principal;
}

async function authenticateFor(call: Call) {
  const principal = await authenticate(call);
  const challenge = parameterOf(call.request, "id");
  if (principal.role === "entrant" && principal.challenge !== challenge)
    throw new Refusal("not-yours", "The token is for another challenge.");
  return { principal, challenge };
}

async function openChallenge(call: Call) {
  const { principal, challenge } = await authenticateFor(call);
  return { principal, context: await RequestContext.open(call.deps, challenge, viewerOf(principal), call.receivedAt) };
}

const viewerOf = (principal: Principal): Viewer => (principal.role === "entrant" ? principal : { role: "organiser" });

/** Without a token, the same `refusal` is given for a missing, invalid or private challenge, so that no names leak. */
async function contextForPublic(
  call: Call,
  admits: (config: Config) => unknown,
  refusal: Refusal,
): Promise<RequestContext> {
  const challenge = parameterOf(call.request, "id");
  const context = await RequestContext.open(call.deps, challenge, { role: "entrant" }, call.receivedAt).catch((error) =>
    Promise.reject(error instanceof Refusal ? refusal : error),
  );
  if (!admits(context.config)) throw refusal;
  return context;
}

const tokenOrPublic =
  (admits: (config: Config) => unknown) =>
  async (call: Call): Promise<{ principal?: Principal; context: RequestContext }> =>
    call.request.header("authorization")
      ? openChallenge(call)
      : { context: await contextForPublic(call, admits, noToken()) };

/** Checks an organiser's or admin's token. It opens no challenge, since they must be able to make or mend one. */
async function staff(call: Call, roles: readonly Principal["role"][], refusal: string) {
  const principal = await authenticate(call);
  if (!roles.includes(principal.role)) throw new Refusal("not-yours", refusal);
  return { principal, challenge: parameterOf(call.request, "id") };
}

export function whoseEntries(principal: Principal, asked?: string): string {
  if (principal.role === "entrant") {
    if (asked === undefined || identityOf(asked) === identityOf(principal.entrant)) return principal.entrant;
    throw new Refusal("not-yours", "An entrant's token is only for their own entries.");
  }
  if (asked === undefined) throw malformed("Say whose entries with ?entrant=NAME.");
  const error = entrantError({ role: "entrant", challenge: "any", entrant: asked });
  if (error) throw malformed(error);
  return asked;
}

/** The access policies that routes name. Each refuses other callers, and returns what the handler needs to know. */
export const ACCESS = {
  anyone: async () => ({}),
  evaluator: async (call: Call) => (call.isEvaluateOpen ? {} : { principal: await authenticate(call) }),
  anyToken: async (call: Call) => ({ principal: await authenticate(call) }),
  /** A token that covers the challenge in the path. */
  challengeToken: openChallenge,
  /** The same, or no token if the board is public. */
  boardReader: tokenOrPublic(({ board }) => board === "public"),
  /** The same, or no token if the board is public or there is a sign-up. */
  briefReader: tokenOrPublic(({ board, signUp }) => board === "public" || signUp),
  async signUp(call: Call) {
    const refusal = new Refusal("no-sign-up", "This challenge takes no sign-ups. Ask the organiser for a link.");
    return { context: await contextForPublic(call, ({ signUp }) => signUp, refusal) };
  },
  /** An entrant, or an admin who names one in the query and is then treated as that entrant in every way. */
  async entrant(call: Call) {
    const { principal, challenge } = await authenticateFor(call);
    const asked = queryOf(call.request).entrant;
    if (principal.role === "organiser" || (principal.role === "admin" && asked === undefined))
      throw new Refusal("not-yours", "Entering needs an entrant's token, or an admin's with ?entrant=NAME.");
    const entrant = whoseEntries(principal, principal.role === "admin" ? tidyName(asked ?? "") : asked);
    const context = await RequestContext.open(call.deps, challenge, { role: "entrant", entrant }, call.receivedAt);
    return { principal, context, entrant };
  },
  organiser: (call: Call) => staff(call, ["organiser", "admin"], "This needs an organiser's token."),
  admin: (call: Call) => staff(call, ["admin"], 'This needs a token from "movejudge token issue --admin".'),
  /** An entrant, or an organiser who names one in the query. */
  async owner(call: Call) {
    const { principal, context } = await openChallenge(call);
    return { context, entrant: whoseEntries(principal, queryOf(call.request).entrant) };
  },
};
