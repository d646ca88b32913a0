import * as z from "zod";
import { digestSchema, reportSchema } from "../engine/report/schema.js";

const count = z.int().nonnegative();
const time = z.iso.datetime();

const feedbackSchema = reportSchema
  .extend({ inputs: z.object({ settings: digestSchema.optional(), moves: digestSchema }) })
  .describe("A report. Under the feedback `outcome` it lacks the settings' hash and problems");

export const receiptSchema = z.object({ attempt: count, receivedAt: time, report: feedbackSchema.optional() });

const pastSchema = z.object({
  level: z.string(),
  receivedAt: time.optional(),
  report: feedbackSchema.optional(),
  points: z.number().optional().describe("With `marked`: what it earns if it counts"),
  counts: z.boolean().optional().describe("With `marked`: whether it is the one that counts on its level"),
  excerpt: z.string().optional().describe("With `marked`: the start of a small file that is in no zip"),
});

const upload = z.string().describe("An uploaded file's id, which stands where an attempt's number would");

export const entriesSchema = z.object({
  entrant: z.string(),
  total: count.describe("How many there are in all"),
  offset: count,
  points: z.number().optional().describe("With `marked`: the entrant's points, unless results are hidden"),
  levels: z
    .array(
      z.object({
        id: z.string(),
        entries: count,
        points: z.number().optional(),
        won: z.boolean().optional().describe("Of the entry that counts"),
        why: z.string().optional(),
      }),
    )
    .optional()
    .describe("With `marked`. Under a freeze, the entrant's later entries count here, but nobody else's do"),
  entries: z.array(
    z.union([
      pastSchema.extend({ attempt: count }),
      pastSchema.extend({ upload, name: z.string() }).describe("Only with `marked`"),
    ]),
  ),
});

export type Entries = z.infer<typeof entriesSchema>;

export const entrySchema = z.union([
  z.object({ level: z.string(), attempt: count, receivedAt: time, moves: z.base64() }),
  z.object({ level: z.string(), upload, moves: z.base64() }),
]);
