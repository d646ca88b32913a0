import * as z from "zod";
import { ENDINGS, LANGUAGES } from "../../programs/program.js";
import { OBJECTIVES } from "../objective.js";
import type { Report } from "./report.js";

const count = z.int().nonnegative();

/** A number of steps, or a score. */
export const measureSchema = z.number().nonnegative();
export const scoreSchema = measureSchema.optional().describe("Only in a game with an objective");
export const objectiveSchema = z
  .enum(OBJECTIVES)
  .optional()
  .describe("Whether a lower or a higher score is better. Without it, fewer steps are");

const event = z.object({
  type: z.string(),
  text: z.string().optional().describe("What happened, in the service's own words"),
  spans: z
    .array(
      z.object({
        text: z.string(),
        effect: z.enum(["none", "shake", "wave", "colors", "wave-colors", "spin", "pulse", "flicker"]),
      }),
    )
    .optional()
    .describe("A text by the level's author"),
  code: z.string().optional(),
  sees: z.string().optional(),
  name: z.string().optional(),
  level: count.optional(),
});

const analysis = z.object({
  par: measureSchema.nullable().describe("The steps or the score of a best win; null when that is not proved"),
  gap: measureSchema.nullable().describe("By how much a win is worse than par"),
  progress: z
    .number()
    .min(0)
    .max(1)
    .nullable()
    .describe("The share of the way to a win at the run's best moment; null when that is not known"),
  firstMistake: count.nullable().describe("The number of the first move after which no best win remains"),
});

export const problemSchema = z.object({
  severity: z.enum(["error", "warning"]),
  code: z.string().describe("Stable, unlike the message"),
  file: z.string().describe("In a report, `settings` or `moves`"),
  path: z.string().optional().describe("The file inside a world"),
  line: count.optional(),
  column: count.optional(),
  message: z.string(),
  archive: z.literal(true).optional().describe("Set when the file is an archive that was not unpacked"),
  program: z.literal(true).optional().describe("Set when the file was refused as a program"),
  log: z.string().optional().describe("What a failed build printed"),
});

const draw = z.object({
  shown: z.boolean().describe("A shown draw earns nothing"),
  par: measureSchema.optional().describe("Of a level drawn from a recipe"),
  progress: z.number().min(0).max(1).optional().describe("How far the run came, under partial credit"),
  output: z.string().describe("The start of the program's standard output"),
  errors: z.string().describe("The end of its standard error"),
  moves: z.string().optional().describe("A moves file with this run alone, if anything was played"),
  problems: z.array(problemSchema).describe("What is wrong with the output"),
});

const run = z.object({
  outcome: z.string(),
  won: z.boolean(),
  message: z.string(),
  steps: count,
  score: scoreSchema,
  state: z.record(z.string(), z.union([z.number(), z.string(), z.array(z.string())])),
  program: z
    .object({ ending: z.enum(ENDINGS), fuel: count })
    .optional()
    .describe("How a program ended on this draw"),
  draw: draw.optional().describe("Entrants get it only for a shown draw"),
  analysis: analysis.optional(),
  transcript: z.array(z.object({ command: z.string().nullable(), events: z.array(event) })).optional(),
});

export const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/);

export const reportSchema = z.object({
  format: z.literal(1),
  game: z.string().nullable().describe("Null when it could not be detected"),
  rules: count.describe("Rises when the game's results change"),
  objective: objectiveSchema,
  inputs: z.object({ settings: digestSchema, moves: digestSchema }),
  status: z.enum(["scored", "invalid-settings", "invalid-moves"]).describe("Losing is `scored`"),
  runs: z.array(run).describe("Empty unless scored"),
  problems: z.array(problemSchema),
  program: z
    .object({ language: z.enum([...LANGUAGES, "native"]), runtime: z.string() })
    .optional()
    .describe("Set when a program made the moves. There is then a run for each draw, the shown ones first"),
}) satisfies z.ZodType<Report>;
