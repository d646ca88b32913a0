import * as z from "zod";

/** Entry paths of one challenge whose reports may be out of date. Without any, it is a timer that asks for a count. */
const jobSchema = z.object({
  challenge: z.string().min(1),
  paths: z.array(z.string()),
  /** The timer asks for a sweep instead, if the levels are still at this version. */
  sweep: z.object({ levels: z.string(), after: z.number() }).optional(),
});
export type Job = z.infer<typeof jobSchema>;

/** A part of a file of pairs: whole lines, from the byte `start` up to `end`. */
const cutSchema = z.object({ number: z.number(), start: z.number(), end: z.number(), firstLine: z.number() });
export type Cut = z.infer<typeof cutSchema>;

/** A file of pairs whose output may be out of date. */
const fileJobSchema = z.object({ bulk: z.string().min(1) });
/** One of the `parts` of one version of that file. */
const partJobSchema = fileJobSchema.extend({ stamp: z.string(), part: cutSchema, parts: z.number() });
export type PartJob = z.infer<typeof partJobSchema>;
export type BulkJob = PartJob | z.infer<typeof fileJobSchema>;

/** Whatever the queue of jobs carries. */
export const anyJobSchema = z.union([jobSchema, partJobSchema, fileJobSchema]);
export type AnyJob = Job | BulkJob;

/** A challenge whose standings may be out of date. The empty name stands for the inbox itself. */
export const hintSchema = z.object({
  challenge: z.string(),
  /** Without one, a count. `update` tells of changed entries, and `adopt` of a count's new index. */
  task: z.enum(["update", "adopt", "audit", "sweep"]).optional(),
  /** For `update`: entries to put on the board at once. */
  paths: z.array(z.string()).optional(),
  /** For `sweep`: any sweep with a higher number will do. */
  after: z.number().optional(),
  /** For `audit`: also tries the entries that have failed. */
  retries: z.boolean().optional(),
});
export type Hint = z.infer<typeof hintSchema>;

/** The hints of one group are followed one at a time, which gives each stored file a single writer. */
export const groupOf = ({ challenge, task }: Hint): string =>
  task ? `${challenge}/${task === "audit" || task === "sweep" ? "audit" : "board"}` : challenge;

/** Hints that were both sent before either is followed can be followed as one. */
export const sameHint = ({ challenge, task }: Hint): string => JSON.stringify([challenge, task]);

export const mergeHints = (a: Hint, b: Hint): Hint =>
  a.paths ? { ...a, paths: [...new Set([...a.paths, ...(b.paths ?? [])])] } : (a.after ?? 0) > (b.after ?? 0) ? a : b;

/** How often a message is delivered before it counts as dead. */
export const MAX_DELIVERIES = 5;
