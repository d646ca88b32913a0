import * as z from "zod";

/** Entry paths of one challenge whose reports may be out of date. */
export const jobSchema = z.object({ challenge: z.string().min(1), paths: z.array(z.string()) });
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

/** A challenge whose standings may be out of date. The empty name stands for files loose in the inbox. */
export const hintSchema = z.object({ challenge: z.string() });
export type Hint = z.infer<typeof hintSchema>;

/** How often a message is delivered before it counts as dead. */
export const MAX_DELIVERIES = 5;
