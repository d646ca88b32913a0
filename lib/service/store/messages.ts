// Everything that travels in a queue. A message only says where to look, so it may be repeated, late or out of order.
import * as z from "zod";

const challenge = z.string().min(1);
const bulk = z.string().min(1);

/** A part of a file of pairs: whole lines, from the byte `start` up to `end`. */
const cutSchema = z.object({ number: z.number(), start: z.number(), end: z.number(), firstLine: z.number() });
export type Cut = z.infer<typeof cutSchema>;

/** Work for the `score` function, except that `program` jobs go to `programs`. Any number of jobs run at once. */
export const jobSchema = z.discriminatedUnion("kind", [
  // Makes the reports of these entry paths match the inbox.
  z.object({ kind: z.literal("score"), challenge, paths: z.array(z.string()) }),
  // The same for one entry whose program must be run. These jobs wait in a queue of their own.
  z.object({ kind: z.literal("program"), challenge, path: z.string() }),
  // Asks for a sweep if the levels' version is still `levels`. It is a job because it needs a delay of its own, which a
  // message in the tasks' FIFO queue cannot have.
  z.object({ kind: z.literal("sweep-timer"), challenge, levels: z.string(), after: z.number() }),
  // Makes the output of a file of pairs match the file.
  z.object({ kind: z.literal("bulk-file"), bulk }),
  // Scores one of the `parts` of one version of that file.
  z.object({ kind: z.literal("bulk-part"), bulk, inputHash: z.string(), part: cutSchema, parts: z.number() }),
]);
export type Job = z.infer<typeof jobSchema>;
export type JobOf<Kind> = Extract<Job, { kind: Kind }>;
export type ScoreJob = JobOf<"score">;
export type ProgramJob = JobOf<"program">;
export type PartJob = JobOf<"bulk-part">;
export type BulkJob = JobOf<"bulk-file" | "bulk-part">;

export const pathsOf = (job: ScoreJob | ProgramJob): string[] => (job.kind === "score" ? job.paths : [job.path]);

/** Work for the `standings` function. The tasks of one group run one at a time. */
export const taskSchema = z.discriminatedUnion("kind", [
  // Makes a challenge's result files and board match its inbox and reports.
  z.object({ kind: z.literal("rebuild"), challenge }),
  // Sends a job for every path, unless a sweep with a number above `after` has done so.
  z.object({ kind: z.literal("sweep"), challenge, after: z.number() }),
  // Sends jobs for work that a lost message left undone. With `retries`, the failed entries are scored again too.
  z.object({ kind: z.literal("audit"), challenge, retries: z.boolean().optional() }),
  z.object({ kind: z.literal("audit-all"), retries: z.boolean().optional() }),
  // Explains the files of the inbox that are in no challenge.
  z.object({ kind: z.literal("loose-files") }),
]);
export type StandingsTask = z.infer<typeof taskSchema>;
export type TaskOf<Kind> = Extract<StandingsTask, { kind: Kind }>;

/** Asks the `webhooks` function to look at the outbox now. */
export type DispatchCall = { kind: "dispatch" };

/**
 * Returns undefined for a message of another shape, such as an earlier release's. That message can be dropped, since
 * the audit finds its work.
 */
export function parseMessage<Message>(schema: z.ZodType<Message>, body: string): Message | undefined {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/**
 * The FIFO group. Each kind of task writes its own files, so each derived file has one writer at a time.
 * The tasks of one group that wait together can be merged. A program is its own group, so that no two workers run it.
 */
export function groupOf(message: Job | StandingsTask | DispatchCall): string {
  if (message.kind === "program") return `${message.challenge}/${message.path}`;
  return "challenge" in message ? `${message.challenge}/${message.kind}` : message.kind;
}

/** One task that does the work of two of the same group. */
export function mergeTasks(a: StandingsTask, b: StandingsTask): StandingsTask {
  if (a.kind === "sweep" && b.kind === "sweep") return a.after > b.after ? a : b;
  return "retries" in a && a.retries ? a : b;
}

/**
 * How many invocations may follow from one another before the chain counts as a loop, and is ended. The longest intended
 * one rebuilds a million entries whose summary cache is lost, in at most 100. The audit takes up whatever a chain leaves.
 */
export const MAX_HOPS = 200;

/** A batch is as far along as its newest message, so that steady traffic never adds up to a long chain. */
export const hopsOfBatch = (hops: readonly number[]): number => Math.min(...hops);

/** How often a message is delivered before it counts as dead. */
export const MAX_DELIVERIES = 5;
