import type { Brief, Entries } from "../../../lib/api/schemas.js";

export type LevelBrief = Brief["levels"][number];
export type LevelMark = NonNullable<Entries["levels"]>[number];

export const maySee = (level: LevelBrief): boolean => level.feedback === "replay";

/** Whether an entry can be sent, now or after a wait. If so, the entrant may prepare moves. */
export const mayEnterLater = ({ refusal }: LevelBrief): boolean =>
  !refusal || ["daily-limit", "not-ready", "guessable-level"].includes(refusal.code);
