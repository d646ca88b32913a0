import { ENTRANT_TOKENS, INBOX, LEDGERS, REPORTS, TOKENS } from "../lib/service/store/keys.js";
import type { Access } from "./storage.js";

/** What the function behind the organisers' routes may do. */
export const ADMIN_ACCESS: Access = { read: [INBOX, REPORTS, LEDGERS, TOKENS, ENTRANT_TOKENS] };
