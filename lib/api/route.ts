import type * as z from "zod";
import type { ACCESS, Call } from "./access.js";

type Who = keyof typeof ACCESS;

/** On AWS each has a Lambda and a role of its own. `serve` is all of them. */
export type Host = "api" | "sign-up" | "admin";

/** All that there is to say of a route. Dispatch, `Allow`, CORS and the OpenAPI document follow from it. */
export interface Route<Caller extends Who = Who, Query extends z.ZodObject = z.ZodObject> {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** `{name}` stands for one part of it, and `{name+}` for the rest. */
  path: string;
  who: Caller;
  /** By default `api`. */
  host?: Host;
  summary: string;
  /** These two are checked before `handle` is called. */
  query?: Query;
  headers?: Record<string, z.ZodType>;
  /** By media type. `handle` reads the body itself. */
  body?: Record<string, z.ZodType>;
  /** The ones that a success may have; by default only 200. */
  statuses?: number[];
  answer: Record<string, z.ZodType>;
  /** It is called again if a file changes under it, so it must store nothing until it has read all that it needs. */
  handle(call: Call & Awaited<ReturnType<(typeof ACCESS)[Caller]>> & { query: z.output<Query> }): Promise<Response>;
}

/** Gives `handle` the types of what `who` and `query` yield. */
export const route = <Caller extends Who, Query extends z.ZodObject>(declared: Route<Caller, Query>): Route => declared;
