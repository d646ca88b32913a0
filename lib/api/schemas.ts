import * as z from "zod";
import { CHOICES } from "../challenge/config/fields.js";
import { standingsSchema } from "../challenge/exports/schema.js";
import { digestSchema, measureSchema, objectiveSchema, problemSchema, reportSchema } from "../engine/report/schema.js";

const count = z.int().nonnegative();
const time = z.iso.datetime();
const markdown = z.string().describe("Markdown. Show any HTML in it as text");

export const drawNumber = z.coerce.number("It must be a whole number").int().min(1);

/** One draw's run, whose moves travel beside it. */
export const drawnRun = reportSchema.shape.runs.element;

export const reportsSchema = z.object({ reports: z.array(z.object({ name: z.string(), report: reportSchema })) });

export const challengesSchema = z.object({ challenges: z.array(z.string()) });

const refusal = z.object({ code: z.string(), detail: z.string() }).optional();

export const briefSchema = z.object({
  id: z.string(),
  title: z.string(),
  description: markdown.optional(),
  announcements: z
    .array(z.object({ at: time, text: markdown }))
    .optional()
    .describe("Those that are due, the newest first"),
  board: z.literal("public").optional(),
  signUp: z.object({ needsCode: z.boolean() }).optional().describe("Until the challenge closes"),
  role: z.enum(["entrant", "organiser", "public"]).describe("`public` without a token"),
  entrant: z.string().optional(),
  refusal: refusal.describe("Set for a disqualified entrant"),
  scoring: z.enum(CHOICES.scoring.options),
  count: z.enum(CHOICES.count.options),
  ties: z.enum(CHOICES.ties.options),
  feedback: z.enum(CHOICES.feedback.options).describe("What this token gets now"),
  maxAttempts: count.optional().describe("With the entrant's extra attempts"),
  maxAttemptsPerDay: count.optional(),
  maxRuns: count.optional(),
  partial: z.number().optional().describe("A losing run earns partial × progress × points"),
  late: z.object({ dueAt: time.describe("With the entrant's extension"), perDay: z.number() }).optional(),
  opensAt: time.optional(),
  closesAt: time.optional().describe("With the entrant's extension, if they have one"),
  freezeAt: time.optional(),
  revealAt: time.optional(),
  levels: z
    .array(
      z.object({
        id: z.string(),
        game: z.string().nullable(),
        points: z.number(),
        objective: objectiveSchema,
        par: measureSchema.optional().describe("Under a recipe, that of the entrant's own level"),
        practice: z.literal(true).optional().describe("Shown whole, with no limit on attempts and no points"),
        description: markdown.optional(),
        feedback: z.enum(CHOICES.feedback.options).describe("What this token gets now on this level"),
        hasView: z.literal(true).optional().describe("Its settings are secret, whatever the feedback"),
        recipe: z.literal(true).optional().describe("It is drawn at random, for each entrant or each draw"),
        program: z
          .object({ draws: count, shown: count, fuel: count, memory: count, interactive: z.boolean() })
          .optional()
          .describe("Set when its entries are programs"),
        brief: z.record(z.string(), z.string()).describe("Labelled facts, for people to read"),
        task: markdown
          .optional()
          .describe(
            "What `describe` gives, in Markdown. Unless the feedback is `replay`, it tells no more of the level than `brief`. It is left out if it is longer than the level's equal share of 2 MB",
          ),
        attemptsUsed: count.optional(),
        attemptsLeft: count.nullable().describe("Null without a limit, and for an organiser"),
        nextAttemptAt: time.optional().describe("Set while the day's attempts are used up"),
        obstacle: z.string().optional().describe("Why the level takes no entries from anyone"),
        refusal: refusal.describe("What any entry from this entrant would be refused with now"),
      }),
    )
    .describe("Empty for an entrant until the challenge opens"),
});

export type Brief = z.infer<typeof briefSchema>;

export const signUpStateSchema = z.object({ refusal: refusal.describe("Set when sign-up is closed or full") });

export type SignUpState = z.infer<typeof signUpStateSchema>;

export const signedUpSchema = z.object({ entrant: z.string(), token: z.string().describe("It cannot be had again") });

export const levelSchema = z.object({ id: z.string(), settings: z.base64() });

export const boardSchema = standingsSchema.partial({ pending: true }).extend({
  total: count.describe("How many there are in all"),
  offset: count,
  asOf: time
    .optional()
    .describe("When the entries were listed for this board. Missing until it is first built, and while it is frozen"),
  frozenAt: time.optional().describe("Set while the board leaves out what was received since"),
});

export const errorSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: count,
  code: z.string().describe("Stable, unlike the detail"),
  detail: z.string(),
  problems: z.array(problemSchema).optional(),
});

export const feedbackSchema = reportSchema
  .extend({ inputs: z.object({ settings: digestSchema.optional(), moves: digestSchema }) })
  .describe("A report. Under the feedback `outcome` it lacks the settings' hash and problems");

const state = z
  .enum(["pending", "failed"])
  .optional()
  .describe("Why a program has no report: it waits to be run, or the service could not run it, which is no loss");

export const receiptSchema = z.object({ attempt: count, receivedAt: time, report: feedbackSchema.optional(), state });

const pastSchema = z.object({
  level: z.string(),
  receivedAt: time.optional(),
  report: feedbackSchema.optional(),
  state,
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

const recorded = z
  .looseObject({})
  .optional()
  .describe("With `replay`, for a game with a view: what the player saw, in a form that only the entrants' page reads");

const entered = z.object({
  level: z.string(),
  moves: z.base64().describe("The file. With `draw`, the moves that the program made there, which may be none"),
  language: z.string().optional().describe("Of a program that was sent to the API"),
  recorded,
  run: drawnRun.optional().describe("With `draw`"),
  settings: z.base64().optional().describe("With `draw`: its level, unless the game has a view"),
});

export const entrySchema = z.union([entered.extend({ attempt: count, receivedAt: time }), entered.extend({ upload })]);
