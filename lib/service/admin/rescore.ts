import { randomUUID } from "node:crypto";
import { RESCORE_MARKER } from "../store/inbox.js";
import { inboxOf } from "../store/keys.js";
import type { Store } from "../store/ports.js";

/** Rewrites the rescore marker, which outdates every report of the challenge, and returns its key. */
export async function askForRescore(store: Store, name: string): Promise<string> {
  const key = inboxOf(name) + RESCORE_MARKER;
  await store.put(key, Buffer.from(`${randomUUID()}\n`));
  return key;
}
