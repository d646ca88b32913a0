import pMap from "p-map";
import * as z from "zod";
import { readJson } from "../store/json.js";
import type { Store } from "../store/ports.js";
import { fileIn, HOOKS, SECRETS } from "./keys.js";

const hookSchema = z.object({
  format: z.literal(1),
  id: z.string().regex(/^wh_\w+$/),
  /** How its messages are written. */
  style: z.enum(["standard", "slack", "discord"]),
  /** Without one, it hears of all. */
  challenge: z.string().optional(),
  /** Of its URL, to know it by. */
  origin: z.string(),
  addedAt: z.string(),
});
export type Hook = z.infer<typeof hookSchema>;

const endpointSchema = z.object({ url: z.string(), secret: z.string() });
export type Endpoint = z.infer<typeof endpointSchema>;

export async function listHooks(store: Store): Promise<Hook[]> {
  const read = async ({ key }: { key: string }) => hookSchema.safeParse(await readJson(store, key)).data ?? [];
  return (await pMap(await store.list(HOOKS), read, { concurrency: 8 })).flat();
}

export const readEndpoint = async (store: Store, hook: string): Promise<Endpoint | undefined> =>
  endpointSchema.safeParse(await readJson(store, fileIn(SECRETS, hook))).data;
