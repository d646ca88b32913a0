import { randomUUID } from "node:crypto";
import { JSON_TYPE } from "./json.js";
import type { Store } from "./ports.js";

/** A write failed, and what lies at its key may or may not be its own. */
export class UnsureWrite extends Error {}

/** Creates a file of JSON. A write may succeed and still report a failure or a conflict, so the writer signs it and looks. */
export async function createOwn(store: Store, key: string, bytes: Uint8Array): Promise<boolean> {
  const writer = randomUUID();
  try {
    const isCreated = await store.create(key, bytes, { contentType: JSON_TYPE, metadata: { writer } });
    return isCreated || (await store.head(key))?.metadata.writer === writer;
  } catch (cause) {
    const found = await store.head(key);
    if (found?.metadata.writer === writer) return true;
    // A file that nobody has signed may be this write, stopped half way.
    throw found && !found.metadata.writer ? new UnsureWrite(`${key} may have been written.`, { cause }) : cause;
  }
}
