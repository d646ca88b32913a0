import { failuresOf } from "../store/keys.js";
import type { Job } from "../store/messages.js";
import type { Platform } from "../store/ports.js";
import { JSON_TYPE } from "../store/report-files.js";
import { StoredChallenge } from "../store/stored-challenge.js";

/** Notes that a job's entries, as they stand now, could not be scored, so that the standings stop waiting for them. */
export async function recordDeadJob({ challenge, paths }: Job, platform: Omit<Platform, "jobs">): Promise<void> {
  const stored = await StoredChallenge.settings(platform, challenge);
  for (const path of paths) {
    const entry = await stored.find(path);
    if (!entry) continue;
    const note = Buffer.from(JSON.stringify({ format: 1, challenge, path }));
    await platform.store.put(failuresOf(challenge) + (await stored.stampOf(entry)), note, { contentType: JSON_TYPE });
  }
  await platform.hints.send([{ challenge }]);
}
