import * as z from "zod";
import { measureSchema, problemSchema } from "../../../engine/report/schema.js";
import { activeEntrySchema, STATES } from "../../../service/admin/activity.js";
import { logLineSchema, lossesSchema } from "../../../service/admin/log.js";
import { drawnRun } from "../../schemas.js";

const count = z.int().nonnegative();
const paging = { total: count, offset: count };
const problems = z.array(problemSchema.extend({ file: z.string() }));
const file = z.object({ path: z.string(), size: count, etag: z.string().optional() });
const points = { before: z.number().optional(), after: z.number().optional() };
const ranks = { entrant: z.string(), name: z.string(), rankBefore: count.optional(), rankAfter: count.optional() };

export const overviewSchema = z.object({
  mayWrite: z.boolean(),
  tokenId: z.string().describe("As the log names this token"),
  rules: file.optional().describe("challenge.json"),
  levels: z.array(
    z.object({
      id: z.string(),
      path: z.string().describe("A folder's ends in a slash"),
      game: z.string().nullable(),
      valid: z.boolean(),
      isRecipe: z.boolean(),
      isHidden: z.boolean().describe("Entrants see neither the level nor a shown draw of it"),
      files: z.array(file),
    }),
  ),
  problems,
});

export const folderSchema = z.object({ ...paging, folders: z.array(z.string()), files: z.array(file) });

export const storedSchema = z.object({
  files: z.array(z.object({ path: z.string(), etag: z.string().optional() })),
  problems: problems.describe("Warnings, and errors that other files had already"),
  losses: lossesSchema.optional().describe("If it was asked for, and could be worked out"),
});

export const previewSchema = z.object({
  total: count.describe("The entrants whose points would change, of whom 1,000 are listed"),
  changes: z.array(
    z.object({
      ...ranks,
      ...points,
      levels: z.array(z.object({ level: z.string(), ...points })),
    }),
  ),
  unchecked: count.describe(
    "Entrants who are left out, since an entry of theirs is a program that has to be run, or could not be played in time",
  ),
  programsToRun: count
    .optional()
    .describe("The programs that wait to be run, or that the change would run again. A preview runs none"),
  strays: z
    .array(z.object({ level: z.string(), fallsTo: z.string().optional(), entries: count }))
    .describe("Stored entries that would answer another level, or none"),
  losses: lossesSchema,
  reranked: z
    .object({ total: count, changes: z.array(z.object(ranks)) })
    .describe("The entrants whose rank alone would change, of whom 1,000 are listed. None while any are unchecked"),
  usedAttempts: z
    .array(z.object({ level: z.string(), attempts: count, entrants: count }))
    .describe("The attempts on each changed level that would still count against a limit"),
  problems,
});

export const activitySchema = z.object({
  ...paging,
  counts: z.record(z.enum(STATES), count).describe("Of the whole challenge"),
  entrants: count,
  entries: z.array(activeEntrySchema),
});

export const replaySchema = z.object({
  entrant: z.string(),
  level: z.string(),
  settings: z.base64(),
  moves: z.base64(),
  run: drawnRun.optional().describe("For a program: the run of this draw"),
  draws: count.optional().describe("For a program: how many runs it has"),
});

export const copiesSchema = z.object({
  groups: z.array(
    z.object({
      level: z.string(),
      members: z.array(z.object({ entrant: z.string(), path: z.string(), why: z.string() })),
    }),
  ),
  checked: count,
  unchecked: count.describe("Entries that could not be played in time. Ask for one level"),
});

export const logSchema = z.object({ ...paging, lines: z.array(logLineSchema) });

export const accountsSchema = z
  .array(z.string())
  .optional()
  .describe("The other logins, addresses and ids in a roster's row, by which organisers find the entrant");

export const tokensSchema = z.object({
  tokens: z.array(
    z.object({
      id: z.string(),
      entrant: z.string(),
      name: z.string().optional(),
      accounts: accountsSchema,
      issuedAt: z.string(),
    }),
  ),
});

export const issuedSchema = z.object({
  tokens: z.array(
    z.object({
      entrant: z.string(),
      name: z.string().optional().describe("The display name, where a roster gave one"),
      accounts: accountsSchema,
      token: z.string().optional().describe("Missing in a preview"),
      isKnown: z.boolean().describe("The name had been given out before, and this token opens the same entries"),
    }),
  ),
});

export const generatedSchema = z.object({ settings: z.string(), solution: z.string(), par: measureSchema.nullable() });

export const solvedSchema = z.object({
  game: z.string().nullable(),
  valid: z.boolean(),
  problems,
  drawn: z.base64().optional().describe("For a recipe: a level that it draws, which the rest is about"),
  result: z.enum(["solved", "unsolvable", "unknown"]),
  steps: count.optional().describe("Proved least, unless there is a score"),
  score: measureSchema.optional().describe("Under an objective: proved best"),
  moves: z.string().optional(),
});

export type Overview = z.infer<typeof overviewSchema>;
export type Folder = z.infer<typeof folderSchema>;
export type Stored = z.infer<typeof storedSchema>;
export type Preview = z.infer<typeof previewSchema>;
export type Activity = z.infer<typeof activitySchema>;
export type Replayable = z.infer<typeof replaySchema>;
export type Copies = z.infer<typeof copiesSchema>;
export type Log = z.infer<typeof logSchema>;
export type Tokens = z.infer<typeof tokensSchema>;
export type Issued = z.infer<typeof issuedSchema>;
export type Generated = z.infer<typeof generatedSchema>;
export type Solved = z.infer<typeof solvedSchema>;
