import pMap from "p-map";
import * as z from "zod";
import { readRoster } from "../../../lms/roster.js";
import { entrantsFault, tidyName, tokenIdOf } from "../../../service/admin/entrants.js";
import { logged } from "../../../service/admin/log.js";
import { spellingOf } from "../../../service/admin/names.js";
import {
  type Entrant,
  issueConfinedToken,
  listTokens,
  revokeToken,
  type TokenRecord,
} from "../../../service/admin/tokens.js";
import { Refusal } from "../../../service/intake/refusal.js";
import { Problems } from "../../../text/problems.js";
import { JSON_TYPE, json } from "../../answers.js";
import { jsonOf, malformed, validated } from "../../request.js";
import { type Issued, issuedSchema, type Tokens, tokensSchema } from "./schemas.js";
import { authorOf, CHALLENGE, flag, previewQuery, staffRoute } from "./shared.js";

const path = `${CHALLENGE}/tokens`;
const AT_ONCE = { concurrency: 32 };
/** What a Lambda can store in its time. A preview reads a roster of any length. */
const MAX_ISSUED = 1000;

const namesSchema = z.strictObject({
  entrant: z.string().optional(),
  entrants: z.array(z.string()).optional(),
  roster: z.base64().optional().describe("A CSV file, as for `token issue --roster`"),
  column: z.string().optional().describe("The roster's column of names"),
});

function namesIn({ entrant, entrants = [], roster, column }: z.infer<typeof namesSchema>): string[] {
  const problems = new Problems("roster");
  const listed = roster === undefined ? [] : readRoster(Buffer.from(roster, "base64"), column, problems);
  if (!listed) throw new Refusal("malformed", "The roster could not be read, so no token was issued.", problems.list());
  const names = new Set([entrant ?? [], entrants, listed].flat().map(tidyName));
  if (names.size === 0) throw malformed('Give "entrant", "entrants" or "roster".');
  return [...names];
}

const describe = (tokens: TokenRecord[]): Tokens["tokens"] =>
  tokens.flatMap((token) =>
    token.role === "entrant" ? { id: tokenIdOf(token), entrant: token.entrant, issuedAt: token.issuedAt } : [],
  );

export const getStaff = staffRoute({
  method: "GET",
  path: "/v1/staff",
  who: "organiser",
  summary: "Whether this organiser's token may also write",
  answer: { [JSON_TYPE]: z.object({ mayWrite: z.boolean() }) },
  handle: async ({ holder }) => json({ mayWrite: holder.role === "admin" }),
});

export const getTokens = staffRoute({
  method: "GET",
  path,
  who: "organiser",
  summary: "Who holds a token for the challenge",
  answer: { [JSON_TYPE]: tokensSchema },
  handle: async ({ site, challenge }) => json({ tokens: describe(await listTokens(site.store, challenge)) }),
});

export const issueTokens = staffRoute({
  method: "POST",
  path,
  who: "admin",
  summary: "Issue entrants' tokens, which cannot be had again",
  query: previewQuery,
  body: { [JSON_TYPE]: namesSchema },
  statuses: [201, 200],
  answer: { [JSON_TYPE]: issuedSchema },
  async handle(call) {
    const { site, challenge, receivedAt } = call;
    const isPreview = call.query.preview === "true";
    const names = namesIn(validated(namesSchema, await jsonOf(call.request), "the body"));
    if (!isPreview && names.length > MAX_ISSUED)
      throw new Refusal("too-large", `One request issues at most ${MAX_ISSUED} tokens. Send the names in parts.`);
    const entrants = names.map((entrant): Entrant => ({ role: "entrant", challenge, entrant }));
    const known = await listTokens(site.store, challenge);
    const fault = entrantsFault(entrants, known);
    if (fault) throw malformed(`${fault} No token was issued.`);
    const holders = new Set(describe(known).map(({ entrant }) => entrant));
    const tell = async (holder: Entrant) => ({
      entrant: holder.entrant,
      isKnown: holders.has(holder.entrant) || (await spellingOf(site.store, holder)) !== undefined,
      token: isPreview ? undefined : await issueConfinedToken(site.store, holder, receivedAt),
    });
    const tellAll = async (): Promise<Issued> => ({ tokens: await pMap(entrants, tell, AT_ONCE) });
    if (isPreview) return json(await tellAll());
    return json(await logged(authorOf(call), { action: "issue-tokens", entrants: names }, tellAll), 201);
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
  answer: { [JSON_TYPE]: tokensSchema },
  async handle(call) {
    const { site, challenge, query } = call;
    const { entrant, id, all } = query;
    if (entrant === undefined && id === undefined && all !== "true")
      throw malformed("Say which tokens, with ?entrant=NAME, ?id=ID or ?all=true.");
    const fits = (token: TokenRecord) =>
      token.role === "entrant" &&
      (entrant === undefined || tidyName(entrant) === token.entrant) &&
      (id === undefined || id === tokenIdOf(token));
    const found = (await listTokens(site.store, challenge)).filter(fits);
    if (found.length === 0) throw new Refusal("not-found", "No entrant's token of this challenge fits.");
    const tokens = describe(found);
    const entrants = [...new Set(tokens.map((token) => token.entrant))];
    await logged(authorOf(call), { action: "revoke-tokens", entrants }, () =>
      pMap(found, (token) => revokeToken(site.store, token), AT_ONCE),
    );
    return json({ tokens });
  },
});
