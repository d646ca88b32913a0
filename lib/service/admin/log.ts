import { randomUUID } from "node:crypto";
import pMap from "p-map";
import * as z from "zod";
import { Refusal } from "../intake/refusal.js";
import { putJson, readJson } from "../store/json.js";
import { digestOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";

export const LOG = "private/log/";

const logOf = (challenge: string): string => `${LOG}${digestOf(challenge)}/`;

const deedSchema = z.object({
  action: z.enum(["change-files", "rescore", "issue-tokens", "revoke-tokens"]),
  files: z.array(z.object({ path: z.string(), how: z.enum(["created", "replaced", "deleted"]) })).optional(),
  fields: z
    .array(z.object({ field: z.string(), before: z.string().optional(), after: z.string().optional() }))
    .optional()
    .describe("Of challenge.json, with the start of each value as JSON"),
  entrants: z.array(z.string()).optional(),
});

export const logLineSchema = deedSchema.extend({
  at: z.iso.datetime(),
  by: z.string().describe("The token's id, as `token list` shows it"),
  outcome: z.enum(["done", "refused", "unsure"]).describe("`unsure` while it is under way, or if it was cut off"),
});

export type Deed = z.infer<typeof deedSchema>;
export type LogLine = z.infer<typeof logLineSchema>;

/** An admin's request. */
export interface Author {
  store: Store;
  challenge: string;
  by: string;
  now: number;
}

/** The line is stored before the work begins, so that no crash leaves a change without one. */
export async function logged<Value>(author: Author, deed: Deed, work: () => Promise<Value>): Promise<Value> {
  const { store, challenge, by, now } = author;
  const key = `${logOf(challenge)}${String(now).padStart(15, "0")}-${randomUUID()}.json`;
  const note = (outcome: LogLine["outcome"]) =>
    putJson(store, key, `${JSON.stringify({ format: 1, at: new Date(now).toISOString(), by, ...deed, outcome })}\n`);
  // Whatever becomes of the second note, the caller must hear how the work itself went.
  const conclude = (outcome: LogLine["outcome"]) => note(outcome).catch(() => undefined);
  await note("unsure");
  try {
    const value = await work();
    await conclude("done");
    return value;
  } catch (error) {
    if (error instanceof Refusal) await conclude("refused");
    throw error;
  }
}

/** The latest first. */
export async function readLog(store: Store, challenge: string, offset: number, limit: number) {
  const files = (await store.list(logOf(challenge))).reverse();
  const read = async ({ key }: { key: string }) => logLineSchema.safeParse(await readJson(store, key)).data ?? [];
  const lines = await pMap(files.slice(offset, offset + limit), read, { concurrency: 16 });
  return { total: files.length, offset, lines: lines.flat() };
}
