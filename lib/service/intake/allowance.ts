// What one entrant can make the service store. Only files are measured: a refusal costs no attempt, so one that went by
// the size of a report would tell of hidden results for free.
import type { Config } from "../../challenge/config/config.js";
import { MIB } from "../../text/limits.js";
import { counted } from "../../text/wording.js";
import type { Attempt } from "./attempts.js";
import { Refusal } from "./refusal.js";

/** Each run adds to both reports, however short it is. */
const MAX_RUNS = 1_000;
const MAX_STORED_BYTES = 64 * MIB;
/** What an entry counts for at least, which also bounds their number. */
const LEAST_ENTRY_BYTES = MIB / 32;

export function checkRuns(runs: number, { maxRuns = 0 }: Config): void {
  const most = Math.max(MAX_RUNS, maxRuns);
  if (runs <= most) return;
  const rule = `The file holds ${counted(runs, "run")}, but an entry sent here may hold ${counted(most, "run")}.`;
  throw new Refusal("too-large", `${rule} It was not played, and no attempt was used.`);
}

/** `attempts` are the entrant's on every level. */
export function checkRoom(attempts: readonly Attempt[], envelope: Uint8Array): void {
  const sizes = [...attempts.map(({ file }) => file.size), envelope.length];
  if (sizes.reduce((sum, size) => sum + Math.max(size, LEAST_ENTRY_BYTES), 0) <= MAX_STORED_BYTES) return;
  const limit = `${MAX_STORED_BYTES / MIB} MiB, or ${MAX_STORED_BYTES / LEAST_ENTRY_BYTES} small ones`;
  throw new Refusal(
    "too-large",
    `Your entries in this challenge may take ${limit}, and this one does not fit. No attempt was used. The organiser can upload it for you.`,
  );
}
