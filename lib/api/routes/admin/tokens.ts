import { randomUUID } from "node:crypto";
import pMap from "p-map";
import * as z from "zod";
import { readClassList } from "../../../lms/class-list.js";
import {
  type Recipient,
  type ResolvedRecipient,
  resolveRecipients,
  tidyName,
  tokenIdOf,
} from "../../../service/admin/entrants.js";
import { earlierTry, isDone, logged } from "../../../service/admin/log.js";
import {
  issueScopedToken,
  listTokens,
  revokeToken,
  scopedTokenFrom,
  type TokenRecord,
} from "../../../service/admin/tokens.js";
import { Refusal } from "../../../service/intake/refusal.js";
import { identityOf } from "../../../text/identity.js";
import { Problems } from "../../../text/problems.js";
import { bearerTokenOf } from "../../access.js";
import { flag, jsonOf, malformed, validated, WRITE_HEADERS } from "../../request.js";
import { JSON_TYPE, json } from "../../responses.js";
import { accountsSchema, type Issued, issuedSchema, type Tokens, tokensSchema } from "./schemas.js";
import { actorOf, CHALLENGE, previewQuery, staffRoute } from "./shared.js";

const path = `${CHALLENGE}/tokens`;
const AT_ONCE = { concurrency: 32 };
/** As many tokens as a Lambda can store within its timeout. A preview has no such limit. */
const MAX_ISSUED = 1000;

const namesSchema = z.strictObject({
  entrant: z.string().optional(),
  entrants: z
    .array(
      z.union([
        z.string(),
        z.strictObject({ entrant: z.string(), name: z.string().optional(), accounts: accountsSchema }),
      ]),
    )
    .optional()
    .describe("Each may have a display `name`"),
  roster: z.base64().optional().describe("A CSV file, as for `token issue --roster`"),
  column: z.string().optional().describe("The roster's column of names"),
});

function peopleIn({ entrant, entrants = [], roster, column }: z.infer<typeof namesSchema>): Recipient[] {
  const problems = new Problems("roster");
  const listed = roster === undefined ? [] : readClassList(Buffer.from(roster, "base64"), column, problems);
  if (!listed) throw new Refusal("malformed", "The roster could not be read, so no token was issued.", problems.list());
  const given = [entrant ?? [], entrants, listed]
    .flat()
    .map((each) => (typeof each === "string" ? { entrant: each } : each));
  const people = new Map(given.map((each) => [identityOf(each.entrant), { ...each, entrant: tidyName(each.entrant) }]));
  if (people.size === 0) throw malformed('Give "entrant", "entrants" or "roster".');
  return [...people.values()];
}

const describe = (tokens: TokenRecord[]): Tokens["tokens"] =>
  tokens.flatMap((token) =>
    token.role === "entrant"
      ? {
          id: tokenIdOf(token),
          entrant: token.entrant,
          name: token.name,
          accounts: token.accounts,
          issuedAt: token.issuedAt,
        }
      : [],
  );

export const getStaff = staffRoute({
  method: "GET",
  path: "/v1/staff",
  who: "organiser",
  summary: "Whether this organiser's token may also write",
  response: { [JSON_TYPE]: z.object({ mayWrite: z.boolean() }) },
  handle: async ({ principal }) => json({ mayWrite: principal.role === "admin" }),
});

export const getTokens = staffRoute({
  method: "GET",
  path,
  who: "organiser",
  summary: "Who holds a token for the challenge",
  response: { [JSON_TYPE]: tokensSchema },
  handle: async ({ deps, challenge }) => json({ tokens: describe(await listTokens(deps.store, challenge)) }),
});

export const issueTokens = staffRoute({
  method: "POST",
  path,
  who: "admin",
  summary: "Issue entrants' tokens, which cannot be had again",
  query: previewQuery,
  headers: WRITE_HEADERS,
  body: { [JSON_TYPE]: namesSchema },
  statuses: [201, 200],
  response: { [JSON_TYPE]: issuedSchema },
  async handle(call) {
    const { deps, challenge, request } = call;
    const isPreview = call.query.preview === "true";
    const body = validated(namesSchema, await jsonOf(request), "the body");
    const people = peopleIn(body);
    if (!isPreview && people.length > MAX_ISSUED)
      throw new Refusal("too-large", `One request issues at most ${MAX_ISSUED} tokens. Send the names in parts.`);
    const isNamedAlone = body.entrants === undefined && body.roster === undefined;
    const actor = isPreview ? undefined : await actorOf(call);
    const isRepeat = actor !== undefined && (await isDone(actor));
    const isReadOnly = isPreview || isRepeat;
    const recipients = await resolveRecipients(deps.store, { challenge, people, isNamedAlone, isReadOnly });
    if (typeof recipients === "string") throw malformed(`${recipients} No token was issued.`);
    const describeOne = ({ principal, isKnown }: ResolvedRecipient) => ({
      entrant: principal.entrant,
      name: principal.name,
      accounts: principal.accounts,
      isKnown,
    });
    if (!actor) return json({ tokens: recipients.map(describeOne) } satisfies Issued);
    // The store holds neither the admin's token nor the key, and the API never gives out the id.
    const seed = JSON.stringify([bearerTokenOf(request), request.header("Idempotency-Key"), actor.id ?? randomUUID()]);
    const tokenOf = ({ principal }: ResolvedRecipient) => scopedTokenFrom(seed, principal);
    const entrants = recipients.map(({ principal }) => principal.entrant);
    if (!isRepeat)
      await logged(actor, { action: "issue-tokens", entrants }, () =>
        pMap(recipients, (each) => issueScopedToken(deps.store, each.principal, actor.now, tokenOf(each)), AT_ONCE),
      );
    // A repeat stores the tokens again until the log says `done`, and so could bring back one that had been revoked.
    if (actor.id && !(await isDone(actor)))
      throw new Refusal("busy", "The tokens could not be logged. Send the request again with the same key.");
    return json(
      { tokens: recipients.map((each) => ({ ...describeOne(each), token: tokenOf(each) })) } satisfies Issued,
      201,
    );
  },
});

export const revokeTokens = staffRoute({
  method: "DELETE",
  path,
  who: "admin",
  summary: "Revoke entrants' tokens",
  query: z.strictObject({
    entrant: z.string().optional(),
    id: z.string().optional(),
    all: flag("Those of every entrant of the challenge"),
  }),
  headers: WRITE_HEADERS,
  response: { [JSON_TYPE]: tokensSchema },
  async handle(call) {
    const { deps, challenge, query } = call;
    const { entrant, id, all } = query;
    if (entrant === undefined && id === undefined && all !== "true")
      throw malformed("Say which tokens, with ?entrant=NAME, ?id=ID or ?all=true.");
    const fits = (token: TokenRecord) =>
      token.role === "entrant" &&
      (entrant === undefined || identityOf(entrant) === identityOf(token.entrant)) &&
      (id === undefined || id === tokenIdOf(token));
    const actor = await actorOf(call);
    const earlier = await earlierTry(actor);
    if (earlier?.outcome === "done") return json({ tokens: [] });
    const wasMeant = ({ issuedAt }: TokenRecord) => !earlier || Date.parse(issuedAt) <= actor.now;
    const found = (await listTokens(deps.store, challenge)).filter(fits).filter(wasMeant);
    if (found.length === 0 && !earlier) throw new Refusal("not-found", "No entrant's token of this challenge fits.");
    const tokens = describe(found);
    const entrants = [...new Set(tokens.map((token) => token.entrant))];
    await logged(actor, { action: "revoke-tokens", entrants }, () =>
      pMap(found, (token) => revokeToken(deps.store, token), AT_ONCE),
    );
    return json({ tokens });
  },
});
