import { updateBoard } from "../board/update.js";
import { publishStandings } from "../standings/publish.js";
import type { Hint } from "../store/messages.js";
import type { Platform } from "../store/ports.js";
import { audit } from "./audit.js";
import { sweep } from "./sweep.js";

/** Gives some figures for the log. Only one worker at a time may follow the hints of one group. */
export function followHint(hint: Hint, platform: Platform): Promise<Record<string, number>> {
  if (hint.task === undefined) return publishStandings(hint.challenge, platform);
  if (hint.task === "sweep") return sweep(hint, platform);
  return hint.task === "audit" ? audit(hint, platform) : updateBoard(hint, platform);
}
