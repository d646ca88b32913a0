import type { Holder } from "../service/admin/tokens.js";
import { json } from "./answers.js";

/** Short, since a board is live. A cache in front then asks once in this time, however many watch. */
const PUBLIC = { "cache-control": "public, max-age=5", vary: "authorization" };

/** An answer to a request without a token is the same for everyone, and so may be kept. */
export const jsonFor = (holder: Holder | undefined, value: unknown): Response => json(value, 200, holder ? {} : PUBLIC);
