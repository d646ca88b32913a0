import { LOG } from "../lib/service/admin/log.js";
import { ENTRANT_TOKENS, ENTRANTS, FAILURES, INBOX, LEDGERS, REPORTS, TOKENS } from "../lib/service/store/keys.js";
import type { Access } from "./storage.js";

/** What the function behind the organisers' routes may do. */
export const ADMIN_ACCESS: Access = {
  read: [INBOX, REPORTS, LEDGERS, FAILURES, TOKENS, ENTRANT_TOKENS, ENTRANTS, LOG],
  write: [INBOX, ENTRANT_TOKENS, ENTRANTS, LOG],
  // `TOKENS` also holds those that the command line gave to entrants.
  delete: [INBOX, ENTRANT_TOKENS, TOKENS],
  // Under no other ending does a file pass for an entry that the API received.
  spare: [`${INBOX}*.entry`],
};
