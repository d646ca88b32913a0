import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { reportSchema } from "../engine/report/schema.js";
import {
  boardSchema,
  briefSchema,
  challengesSchema,
  entriesSchema,
  entrySchema,
  errorSchema,
  levelSchema,
  receiptSchema,
  reportsSchema,
} from "./answer-schemas.js";
import { STATUS_BY_CODE } from "./problems.js";
import {
  batchSchema,
  entrantSchema,
  evaluateSchema,
  gameSchema,
  idempotencyKeySchema,
  pageSchema,
} from "./request-schemas.js";
import { ROUTES, type Route } from "./routes.js";

interface Operation {
  summary: string;
  answer: z.ZodType;
  status?: number;
  query?: z.ZodObject;
  headers?: Record<string, z.ZodType>;
  body?: Record<string, z.ZodType>;
}

const JSON_TYPE = "application/json";
const FORM = "multipart/form-data";

export const OPERATIONS: Record<keyof typeof ROUTES, Operation> = {
  evaluate: {
    summary: "Score one moves file. An invalid file is a result too",
    body: {
      [JSON_TYPE]: evaluateSchema,
      [FORM]: z.object({ game: gameSchema, settings: z.file(), moves: z.file(), transcript: z.boolean().optional() }),
    },
    answer: reportSchema,
  },
  evaluateBatch: {
    summary: "Score several moves files on one level",
    body: {
      [JSON_TYPE]: batchSchema,
      [FORM]: z.object({ game: gameSchema, settings: z.file(), moves: z.array(z.file()) }),
    },
    answer: reportsSchema,
  },
  listChallenges: { summary: "The challenges that the token covers", answer: challengesSchema },
  getBrief: { summary: "A challenge's rules, times, levels and attempts left", answer: briefSchema },
  getLevel: { summary: "A level's own file, where the feedback is `replay`", answer: levelSchema },
  postEntry: {
    summary: "Enter a moves file. It is stored for good before the answer is sent",
    headers: { "Idempotency-Key": idempotencyKeySchema },
    body: { "application/octet-stream": z.file(), [FORM]: z.object({ moves: z.file() }) },
    status: 201,
    answer: receiptSchema,
  },
  getEntry: { summary: "The file that was entered", query: entrantSchema, answer: entrySchema },
  listEntries: {
    summary: "An entrant's entries and their feedback",
    query: pageSchema.extend(entrantSchema.shape),
    answer: entriesSchema,
  },
  getStandings: { summary: "The standings, as this token may see them", query: pageSchema, answer: boardSchema },
};

/** As input, a schema allows unknown fields, which later releases may add. */
function jsonSchemaOf(schema: z.ZodType): object {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

const contentOf = (schemas: Record<string, z.ZodType>) =>
  Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema: jsonSchemaOf(schema) }]));

const parametersIn = (place: string, schemas: Record<string, z.ZodType> = {}) =>
  Object.entries(schemas).map(([name, schema]) => ({
    name,
    in: place,
    required: place === "path",
    schema: jsonSchemaOf(schema),
  }));

function describe(operationId: keyof typeof ROUTES, isEvaluateOpen: boolean) {
  const { path, mayBeOpen }: Route = ROUTES[operationId];
  const { summary, answer, status = 200, query, headers, body } = OPERATIONS[operationId];
  const inPath = Object.fromEntries(Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => [name, z.string()]));
  return {
    operationId,
    summary,
    security: mayBeOpen && isEvaluateOpen ? [] : [{ token: [] }],
    parameters: [
      ...parametersIn("path", inPath),
      ...parametersIn("query", query?.shape),
      ...parametersIn("header", headers),
    ],
    requestBody: body && { required: true, content: contentOf(body) },
    responses: {
      [status]: {
        description: "Done",
        content: contentOf({ [JSON_TYPE]: answer, ...(mayBeOpen && { "text/plain": z.string() }) }),
      },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

export function openApiDocument(isEvaluateOpen: boolean): object {
  const ids = Object.keys(ROUTES) as (keyof typeof ROUTES)[];
  const codes = Object.entries(STATUS_BY_CODE).map(([code, status]) => `${status} \`${code}\``);
  return {
    openapi: "3.1.0",
    info: { title: manifest.name, version: manifest.version, description: manifest.description },
    paths: Object.fromEntries(
      ids.map((id) => [ROUTES[id].path, { [ROUTES[id].method.toLowerCase()]: describe(id, isEvaluateOpen) }]),
    ),
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Problem: {
          description: `An RFC 9457 problem: ${codes.join(", ")}`,
          content: contentOf({ "application/problem+json": errorSchema }),
        },
      },
    },
  };
}
