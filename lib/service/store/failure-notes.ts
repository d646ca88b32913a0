import { failuresOf } from "./keys.js";
import type { Store } from "./ports.js";
import { JSON_TYPE, WITH_PROGRESS } from "./report-files.js";

/** A note holds whether or not partial credit is given, so that turning it off leaves nothing pending. */
export const noteNameOf = (stamp: string): string => stamp.replace(WITH_PROGRESS, "");

/** Says that an entry, as it stood under this stamp, could not be scored, so that the standings stop waiting for it. */
export function noteFailure(
  store: Store,
  stamp: string,
  note: { challenge: string; path: string; reason?: string },
): Promise<void> {
  const bytes = Buffer.from(JSON.stringify({ format: 1, ...note }));
  return store.put(failuresOf(note.challenge) + noteNameOf(stamp), bytes, { contentType: JSON_TYPE });
}

export async function reasonOfFailure(store: Store, challenge: string, stamp: string): Promise<string | undefined> {
  const body = await store.get(failuresOf(challenge) + noteNameOf(stamp));
  try {
    return JSON.parse(new TextDecoder().decode(body?.bytes)).reason;
  } catch {
    return undefined;
  }
}
