import { randomBytes } from "node:crypto";
import pMap from "p-map";
import * as z from "zod";
import { envelopePath } from "../../challenge/entries/envelope.js";
import { clutterReason, pathFault, zipFolderFault } from "../../challenge/folder/paths.js";
import { quote } from "../../text/wording.js";
import { challengeNameFault } from "../store/inbox.js";
import { putJson, readJson } from "../store/json.js";
import { digestOf, TOKENS } from "../store/keys.js";
import type { Store } from "../store/ports.js";

const holderSchema = z.discriminatedUnion("role", [
  z.object({ role: z.literal("organiser") }),
  z.object({ role: z.literal("entrant"), challenge: z.string(), entrant: z.string() }),
]);
const recordSchema = z.object({ format: z.literal(1), issuedAt: z.string() }).and(holderSchema);

export type Holder = z.infer<typeof holderSchema>;
export type Entrant = Extract<Holder, { role: "entrant" }>;
/** `hash` names the token without giving it away. */
export type TokenRecord = z.infer<typeof recordSchema> & { hash: string };

const keyOf = (hash: string): string => `${TOKENS}${hash}.json`;

/** Why no token can be issued for these names. Together they must lead to one folder, and to no other's. */
export function holderFault({ challenge, entrant }: Entrant): string | undefined {
  if (!/^[A-Za-z0-9._-]{1,64}$/.test(challenge) || challengeNameFault(challenge)) {
    return `A challenge with entrants' tokens needs a name of 1 to 64 letters, digits, ".", "_" or "-", unlike ${quote(challenge)}.`;
  }
  const path = envelopePath(entrant, "level", 1);
  const fault = entrant.includes("/")
    ? "It holds a slash."
    : (pathFault(path) ?? clutterReason(path) ?? zipFolderFault(path));
  return fault && `${quote(entrant)} cannot be the name of an entrant's folder. ${fault}`;
}

/** Gives the token, which cannot be had again: only its hash is stored. */
export async function issueToken(store: Store, holder: Holder, now: number): Promise<string> {
  const fault = holder.role === "entrant" && holderFault(holder);
  if (fault) throw new RangeError(fault);
  const token = `mj_${randomBytes(24).toString("hex")}`;
  const record = { format: 1, ...holder, issuedAt: new Date(now).toISOString() };
  await putJson(store, keyOf(digestOf(token)), `${JSON.stringify(record)}\n`);
  return token;
}

async function readRecord(store: Store, hash: string): Promise<TokenRecord | undefined> {
  const { data } = recordSchema.safeParse(await readJson(store, keyOf(hash)));
  return data && { ...data, hash };
}

/** Never cached, so that a revoked token stops working at once. */
export const findToken = (store: Store, token: string): Promise<TokenRecord | undefined> =>
  readRecord(store, digestOf(token));

export async function listTokens(store: Store): Promise<TokenRecord[]> {
  const hashes = (await store.list(TOKENS)).map(({ key }) => key.slice(TOKENS.length, -".json".length));
  const records = await pMap(hashes, (hash) => readRecord(store, hash), { concurrency: 16 });
  return records
    .filter((record) => record !== undefined)
    .sort((a, b) => Date.parse(a.issuedAt) - Date.parse(b.issuedAt));
}

export const revokeToken = (store: Store, { hash }: TokenRecord): Promise<void> => store.delete(keyOf(hash));
