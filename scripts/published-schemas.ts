import * as z from "zod";
import { configSchema, standingsSchema } from "../lib/challenge/exports/schema.js";
import { reportSchema } from "../lib/engine/report/schema.js";

const SCHEMAS = { report: reportSchema, standings: standingsSchema, challenge: configSchema };

/** By file name. As input, a schema allows unknown fields, which later releases may add. */
export function publishedSchemas(): Record<string, string> {
  const files = Object.entries(SCHEMAS).map(([name, schema]) => {
    const document = { ...z.toJSONSchema(schema, { io: "input" }), title: `movejudge ${name}` };
    return [`${name}.schema.json`, `${JSON.stringify(document, null, 2)}\n`];
  });
  return Object.fromEntries(files);
}
