// Files that the service works out for itself. A damaged one counts as missing, and is made again.
import { digestOf } from "./keys.js";
import type { Store } from "./ports.js";

/** Something that can be rebuilt is missing or damaged, and cannot be done without. */
export class Damaged extends Error {
  override name = "Damaged";
}

const DIGEST_LENGTH = 64;

/** Its checksum stands in its first line, since a copy of the file may lose any metadata. */
export function derivedBytes(value: unknown): Buffer {
  const json = JSON.stringify(value);
  return Buffer.from(`${digestOf(json)}\n${json}`);
}

export const writeDerived = (store: Store, key: string, value: unknown): Promise<void> =>
  store.put(key, derivedBytes(value));

export async function readDerived<Value>(store: Store, key: string): Promise<Value | undefined> {
  const text = new TextDecoder().decode((await store.get(key))?.bytes);
  const json = text.slice(DIGEST_LENGTH + 1);
  return text.startsWith(digestOf(json)) ? JSON.parse(json) : undefined;
}
