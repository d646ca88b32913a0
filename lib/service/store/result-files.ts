import { JSON_TYPE, jsonIn } from "./json.js";
import { digestOf, reportsOf } from "./keys.js";
import type { Store } from "./ports.js";

/** Makes a result file hold this text, or not exist. A look costs far less than a write and its stored version. */
export async function publish(store: Store, key: string, text: string | undefined, inbox?: string): Promise<void> {
  const before = await store.head(key);
  if (text === undefined) return before && store.delete(key);
  const metadata = { digest: digestOf(text), ...(inbox && { inbox }) };
  if (before?.metadata.digest === metadata.digest && before.metadata.inbox === inbox) return;
  const contentType = key.endsWith(".csv") ? "text/csv; charset=utf-8" : JSON_TYPE;
  await store.put(key, Buffer.from(text), { metadata, contentType });
}

export async function readResult<Value>(store: Store, challenge: string, name: string): Promise<Value | undefined> {
  const body = await store.get(reportsOf(challenge) + name);
  return body && jsonIn(body);
}
