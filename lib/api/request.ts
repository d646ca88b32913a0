import type { HonoRequest } from "hono";
import * as z from "zod";
import { problemText } from "../engine/report/text.js";
import { parseJson } from "../formats/json/parser.js";
import { Refusal } from "../service/intake/refusal.js";
import { decode } from "../text/decode.js";
import { Problems } from "../text/problems.js";
import { TextFile } from "../text/text-file.js";
import { shortened } from "../text/wording.js";
import { MAX_BODY_BYTES, requestTooLarge } from "./responses.js";

export const malformed = (detail: string): Refusal => new Refusal("malformed", detail);

export const notHttp = () => malformed("The request's method, address or headers are not valid.");

export async function bodyOf(request: HonoRequest): Promise<Buffer<ArrayBuffer>> {
  const bytes = Buffer.from(await request.arrayBuffer());
  if (bytes.length > MAX_BODY_BYTES) throw requestTooLarge();
  return bytes;
}

/** zod quotes unknown keys whole, which could make the refusal too large to send. */
const MAX_CAUSE_LENGTH = 500;

/** `where` names the part of the request, such as "the body". */
export function validated<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const causes = error.issues
    .slice(0, 5)
    .map(
      ({ path, message }) =>
        `${[where, path.join(".")].filter(Boolean).join(", ")}: ${shortened(message, MAX_CAUSE_LENGTH)}.`,
    );
  throw malformed(`In ${causes.join(" In ")}`);
}

export const queryOf = (request: HonoRequest) => Object.fromEntries(new URL(request.url).searchParams);

/** API Gateway decodes a path and then cuts it at "?", so that sign may be encoded twice. */
export const parameterOf = (request: HonoRequest, name: string): string =>
  request.param(name)?.replace(/%3F/gi, "?") ?? "";

const wholeNumber = (least: number, most: number) =>
  z.coerce.number("It must be a whole number").int().min(least).max(most);

const idempotencyKey = z.string().regex(/^[ -~]{1,255}$/, "It must be 1 to 255 printable ASCII characters");

/** The headers of a write that may be repeated. */
export const WRITE_HEADERS = { "Idempotency-Key": idempotencyKey.optional() };

export const flag = (meaning: string) => z.enum(["true", "false"]).optional().describe(meaning);

export const pageSchema = z.object({
  offset: wholeNumber(0, 1e9).default(0),
  limit: wholeNumber(1, 1000).default(100),
});

export async function jsonOf(request: HonoRequest): Promise<unknown> {
  const decoded = decode(await bodyOf(request));
  if ("kind" in decoded)
    throw malformed(`The body appears to be ${decoded.kind}. Send JSON, or files as a multipart form.`);
  try {
    return JSON.parse(decoded.text);
  } catch {
    const problems = new Problems("The body is not JSON");
    parseJson(new TextFile(decoded.text, problems));
    const [problem] = problems.list();
    throw malformed(problem ? problemText(problem) : "The body is not JSON: it holds a comment or a trailing comma.");
  }
}

export const FORM_TYPE = "multipart/form-data";

export const isForm = (request: HonoRequest) => request.header("content-type")?.toLowerCase().startsWith(FORM_TYPE);

/** A multipart form. A text field is accepted in place of a file, as from `curl -F moves=mm`. */
export class Form {
  private constructor(private readonly data: FormData) {}

  static async of(request: HonoRequest): Promise<Form> {
    const body = await bodyOf(request);
    const headers = { "content-type": request.header("content-type") ?? "" };
    try {
      return new Form(await new Response(body, { headers }).formData());
    } catch {
      throw malformed(
        "The body is not the multipart form that its Content-Type announces. Let the client set that header.",
      );
    }
  }

  text(field: string): string | undefined {
    const value = this.data.get(field);
    return typeof value === "string" && value !== "" ? value : undefined;
  }

  async files(field: string): Promise<{ name: string; bytes: Uint8Array }[]> {
    const files = this.data.getAll(field).map(async (value, index) => {
      if (typeof value === "string") return { name: String(index + 1), bytes: Buffer.from(value) };
      return { name: value.name, bytes: new Uint8Array(await value.arrayBuffer()) };
    });
    if (files.length === 0) throw malformed(`The form needs the field "${field}", as in curl -F ${field}=@FILE.`);
    return Promise.all(files);
  }

  has(field: string): boolean {
    return this.data.has(field);
  }

  /** A text field has an empty name. */
  async namedFile(field: string): Promise<{ name: string; bytes: Uint8Array }> {
    const [first, second] = await this.files(field);
    if (!first || second) throw malformed(`The form may have only one "${field}" here.`);
    return typeof this.data.get(field) === "string" ? { ...first, name: "" } : first;
  }

  async file(field: string): Promise<Uint8Array> {
    return (await this.namedFile(field)).bytes;
  }
}
