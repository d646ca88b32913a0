import { challengeNameFault } from "./inbox.js";
import { INBOX } from "./keys.js";
import type { Store } from "./ports.js";

export async function challengeNames(store: Store): Promise<string[]> {
  const names = (await store.listChildren(INBOX)).folders.map((folder) => folder.slice(INBOX.length, -1));
  return names.filter((name) => !challengeNameFault(name));
}
