import { noteFailure } from "../store/failure-notes.js";
import type { Job } from "../store/messages.js";
import type { Platform } from "../store/ports.js";
import { StoredChallenge } from "../store/stored-challenge.js";

/** Notes that a job's entries, as they stand now, could not be scored, so that the standings stop waiting for them. */
export async function recordDeadJob({ challenge, paths, sweep }: Job, platform: Omit<Platform, "jobs">): Promise<void> {
  const stored = await StoredChallenge.settings(platform, challenge);
  for (const path of paths) {
    const entry = await stored.find(path);
    if (entry) await noteFailure(platform.store, await stored.stampOf(entry), { challenge, path });
  }
  await platform.hints.send([sweep ? { challenge, task: "sweep", after: sweep.after } : { challenge, task: "update" }]);
}
