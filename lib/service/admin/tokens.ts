import { createHmac, randomBytes } from "node:crypto";
import pMap from "p-map";
import * as z from "zod";
import { envelopePath } from "../../challenge/entries/envelope.js";
import { clutterReason, pathError, zipFolderError } from "../../challenge/folder/paths.js";
import { quote } from "../../text/wording.js";
import { challengeNameError } from "../store/inbox.js";
import { putJson, readJson } from "../store/json.js";
import { digestOf, ENTRANT_TOKENS, TOKENS } from "../store/keys.js";
import type { Store } from "../store/ports.js";
import { claimName } from "./names.js";

const principalSchema = z.discriminatedUnion("role", [
  z.object({ role: z.enum(["organiser", "admin"]) }),
  z.object({
    role: z.literal("entrant"),
    challenge: z.string(),
    entrant: z.string(),
    name: z.string().optional(),
    accounts: z.array(z.string()).optional(),
  }),
]);
const recordSchema = z.object({ format: z.literal(1), issuedAt: z.string() }).and(principalSchema);

export type Principal = z.infer<typeof principalSchema>;
export type EntrantPrincipal = Extract<Principal, { role: "entrant" }>;
/** `hash` names the token without giving it away. */
export type TokenRecord = z.infer<typeof recordSchema> & { hash: string; key: string };

/** A token that the API made ends in its challenge's name, which says where its record is. */
const SCOPED = /^mj_[0-9a-f]{48}_(.+)$/;

const scopedFolderOf = (challenge: string): string => `${ENTRANT_TOKENS}${digestOf(challenge)}/`;

function keyOf(token: string): string {
  const challenge = SCOPED.exec(token)?.[1];
  return `${challenge === undefined ? TOKENS : scopedFolderOf(challenge)}${digestOf(token)}.json`;
}

/**
 * Why no token can be issued for this challenge and entrant. Their names must lead to a folder of the entrant's own.
 */
export function entrantError({ challenge, entrant }: EntrantPrincipal): string | undefined {
  if (!/^[A-Za-z0-9._-]{1,64}$/.test(challenge) || challengeNameError(challenge)) {
    return `A challenge with entrants' tokens needs a name of 1 to 64 letters, digits, ".", "_" or "-", unlike ${quote(challenge)}.`;
  }
  const path = envelopePath(entrant, "level", 1);
  const error = entrant.includes("/")
    ? "It holds a slash."
    : (pathError(path) ?? clutterReason(path) ?? zipFolderError(path));
  return error && `${quote(entrant)} cannot be the name of an entrant's folder. ${error}`;
}

const SECRET_BYTES = 24;

const randomToken = (): string => `mj_${randomBytes(SECRET_BYTES).toString("hex")}`;

/** The token that a secret seed gives an entrant, so that a repeated request gets the same one though none is stored. */
export const scopedTokenFrom = (seed: string, { challenge, entrant }: EntrantPrincipal): string =>
  `mj_${createHmac("sha256", seed).update(entrant).digest().toString("hex", 0, SECRET_BYTES)}_${challenge}`;

async function issue(store: Store, principal: Principal, now: number, token: string): Promise<string> {
  const error = principal.role === "entrant" && entrantError(principal);
  if (error) throw new RangeError(error);
  const record = { format: 1, ...principal, issuedAt: new Date(now).toISOString() };
  await putJson(store, keyOf(token), `${JSON.stringify(record)}\n`);
  return token;
}

/** Issues a token and returns it. It cannot be shown again, since only its hash is stored. */
export async function issueToken(store: Store, principal: Principal, now: number): Promise<string> {
  if (principal.role === "entrant" && !entrantError(principal)) await claimName(store, principal);
  return issue(store, principal, now, randomToken());
}

/** Issues a token under `ENTRANT_TOKENS`, the only place that the API's roles may write. The caller claims the name. */
export const issueScopedToken = (
  store: Store,
  entrant: EntrantPrincipal,
  now: number,
  token = `${randomToken()}_${entrant.challenge}`,
): Promise<string> => issue(store, entrant, now, token);

async function readRecord(store: Store, key: string): Promise<TokenRecord | undefined> {
  const { data } = recordSchema.safeParse(await readJson(store, key));
  const isInPlace =
    key.startsWith(TOKENS) || (data?.role === "entrant" && key.startsWith(scopedFolderOf(data.challenge)));
  return data && isInPlace ? { ...data, key, hash: key.slice(key.lastIndexOf("/") + 1, -".json".length) } : undefined;
}

/** Looks a token up without any cache, so that a revoked token stops working at once. */
export const findToken = (store: Store, token: string): Promise<TokenRecord | undefined> =>
  readRecord(store, keyOf(token));

/** Lists all tokens, or those of one challenge's entrants, oldest first. */
export async function listTokens(store: Store, challenge?: string): Promise<TokenRecord[]> {
  const folders = [TOKENS, challenge === undefined ? ENTRANT_TOKENS : scopedFolderOf(challenge)];
  const files = (await Promise.all(folders.map((folder) => store.list(folder)))).flat();
  const records = await pMap(files, ({ key }) => readRecord(store, key), { concurrency: 16 });
  return records
    .filter((record) => record !== undefined)
    .filter((record) => challenge === undefined || (record.role === "entrant" && record.challenge === challenge))
    .sort((a, b) => Date.parse(a.issuedAt) - Date.parse(b.issuedAt));
}

export const revokeToken = (store: Store, { key }: TokenRecord): Promise<void> => store.delete(key);
