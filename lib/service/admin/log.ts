import { randomUUID } from "node:crypto";
import pMap from "p-map";
import * as z from "zod";
import { Refusal } from "../intake/refusal.js";
import { putJson, readJson } from "../store/json.js";
import { digestOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";

export const LOG = "private/log/";

/** Ends the keys of lines about entries. The `api` role may write only these, and so no line about an admin's change. */
export const ENTRY_LOG_SUFFIX = ".enter.json";

/** What stands for an erased person in a record that must stay. */
export const ERASED = "(erased)";

export const logOf = (challenge: string): string => `${LOG}${digestOf(challenge)}/`;

export const lossesSchema = z.object({
  entrants: z.array(z.string()).describe("All whom the change costs points, on any level"),
  unchecked: z.array(z.string()).describe("All for whom that could not be worked out"),
});

const actionSchema = z.object({
  action: z.enum(["change-files", "rescore", "issue-tokens", "revoke-tokens", "enter"]),
  files: z.array(z.object({ path: z.string(), how: z.enum(["created", "replaced", "deleted"]) })).optional(),
  fields: z
    .array(z.object({ field: z.string(), before: z.string().optional(), after: z.string().optional() }))
    .optional()
    .describe("Of challenge.json, with each value as JSON"),
  entrants: z.array(z.string()).optional(),
  losses: lossesSchema.optional(),
});

export const logLineSchema = actionSchema.extend({
  at: z.iso.datetime(),
  by: z.string().describe("The token's id, as `token list` shows it"),
  outcome: z.enum(["done", "refused", "unsure"]).describe("`unsure` while it is under way, or if it was cut off"),
});

export type Losses = z.infer<typeof lossesSchema>;
export type LoggedAction = z.infer<typeof actionSchema>;
export type LogLine = z.infer<typeof logLineSchema>;

/** Who is changing which challenge, and when. `by` is the id of the admin's token. */
export interface Actor {
  store: Store;
  challenge: string;
  by: string;
  now: number;
  /** The id of a write that may be tried more than once. */
  id?: string;
}

const stemOf = ({ challenge, now, id = randomUUID() }: Actor): string =>
  `${logOf(challenge)}${String(now).padStart(15, "0")}-${id}`;

const putLine = (store: Store, key: string, line: LogLine) => putJson(store, key, `${JSON.stringify(line)}\n`);

/** The line of an earlier try of this write, if that stored something or may have. */
export async function earlierTry(actor: Actor): Promise<LogLine | undefined> {
  const line = actor.id ? await readJson<LogLine>(actor.store, `${stemOf(actor)}.json`) : undefined;
  return line?.outcome === "refused" ? undefined : line;
}

export const isDone = async (actor: Actor): Promise<boolean> => (await earlierTry(actor))?.outcome === "done";

/**
 * Runs `work` and logs it, as refused if it gives false or throws a refusal. The line is stored first as `unsure`, so
 * that no crash leaves a change unlogged. All tries of one write share a line.
 */
export async function logged<Value>(actor: Actor, action: LoggedAction, work: () => Promise<Value>): Promise<Value> {
  const { store, by, now } = actor;
  const key = stemOf(actor) + (action.action === "enter" ? ENTRY_LOG_SUFFIX : ".json");
  const earlier = await earlierTry(actor);
  const line = earlier ?? { format: 1, at: new Date(now).toISOString(), by, ...action };
  const note = (outcome: LogLine["outcome"]) => putLine(store, key, { ...line, outcome });
  // A failure to update the line is ignored, since the caller needs the result of the work itself.
  const conclude = (outcome: LogLine["outcome"]) => note(outcome).catch(() => undefined);
  if (!earlier) await note("unsure");
  try {
    const value = await work();
    await conclude(value === false ? "refused" : "done");
    return value;
  } catch (error) {
    if (error instanceof Refusal && !earlier) await conclude("refused");
    throw error;
  }
}

/** Adds to the line of a change that has been stored. */
export async function logLosses(actor: Actor, losses: Losses): Promise<void> {
  const line = await earlierTry(actor);
  if (line) await putLine(actor.store, `${stemOf(actor)}.json`, { ...line, losses, outcome: "done" });
}

/** One page of a challenge's log, the latest line first. */
export async function readLog(store: Store, challenge: string, offset: number, limit: number) {
  const files = (await store.list(logOf(challenge))).reverse();
  const read = async ({ key }: { key: string }) => {
    const line = logLineSchema.safeParse(await readJson(store, key)).data;
    return line && (line.action === "enter") === key.endsWith(ENTRY_LOG_SUFFIX) ? line : [];
  };
  const lines = await pMap(files.slice(offset, offset + limit), read, { concurrency: 16 });
  return { total: files.length, offset, lines: lines.flat() };
}
