import * as z from "zod";

/** Entry paths of one challenge whose reports may be out of date. */
export const jobSchema = z.object({ challenge: z.string().min(1), paths: z.array(z.string()) });
export type Job = z.infer<typeof jobSchema>;

/** A challenge whose standings may be out of date. The empty name stands for files loose in the inbox. */
export const hintSchema = z.object({ challenge: z.string() });
export type Hint = z.infer<typeof hintSchema>;

/** How often a message is delivered before it counts as dead. */
export const MAX_DELIVERIES = 5;
