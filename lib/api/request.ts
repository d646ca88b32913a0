import type * as z from "zod";
import { problemText } from "../engine/report/text.js";
import { parseJson } from "../formats/json/parser.js";
import { Refusal } from "../service/intake/refusal.js";
import { decode } from "../text/decode.js";
import { Problems } from "../text/problems.js";
import { TextFile } from "../text/text-file.js";
import { type HttpEvent, MAX_BODY_BYTES, requestTooLarge } from "./http.js";

export const malformed = (detail: string): Refusal => new Refusal("malformed", detail);

export function bodyOf({ body = "", isBase64Encoded }: HttpEvent): Buffer {
  const bytes = Buffer.from(body, isBase64Encoded ? "base64" : "utf8");
  if (bytes.length > MAX_BODY_BYTES) throw requestTooLarge();
  return bytes;
}

/** `where` names the part of the request, such as "the body". */
export function validated<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const causes = error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${[where, path.join(".")].filter(Boolean).join(", ")}: ${message}.`);
  throw malformed(`In ${causes.join(" In ")}`);
}

export const queryOf = <Value>(event: HttpEvent, schema: z.ZodType<Value>): Value =>
  validated(schema, Object.fromEntries(new URLSearchParams(event.rawQueryString)), "the query");

/** A gateway may have decoded the path already, and then a lone % is just that. */
export function parameterOf({ pathParameters }: HttpEvent, name: string): string {
  const written = pathParameters?.[name] ?? "";
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}

export function jsonOf(event: HttpEvent): unknown {
  const decoded = decode(bodyOf(event));
  if ("kind" in decoded)
    throw malformed(`The body appears to be ${decoded.kind}. Send JSON, or files as a multipart form.`);
  try {
    return JSON.parse(decoded.text);
  } catch {
    const problems = new Problems("The body is not JSON");
    parseJson(new TextFile(decoded.text, problems));
    const [slip] = problems.list();
    throw malformed(slip ? problemText(slip) : "The body is not JSON: it holds a comment or a trailing comma.");
  }
}

export const isForm = ({ headers }: HttpEvent): boolean =>
  /^\s*multipart\/form-data/i.test(headers["content-type"] ?? "");

export interface FormFile {
  name: string;
  bytes: Uint8Array;
}

/** A multipart form. A field is as good as a file, as from `curl -F moves=mm`. */
export class Form {
  private constructor(private readonly data: FormData) {}

  static async of(event: HttpEvent): Promise<Form> {
    const body = new Uint8Array(bodyOf(event));
    const headers = { "content-type": event.headers["content-type"] ?? "" };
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

  async files(field: string): Promise<FormFile[]> {
    const files = this.data.getAll(field).map(async (value, index) => {
      if (typeof value === "string") return { name: String(index + 1), bytes: Buffer.from(value) };
      return { name: value.name, bytes: new Uint8Array(await value.arrayBuffer()) };
    });
    if (files.length === 0) throw malformed(`The form needs the field "${field}", as in curl -F ${field}=@FILE.`);
    return Promise.all(files);
  }

  async file(field: string): Promise<Uint8Array> {
    const [first, second] = await this.files(field);
    if (!first || second) throw malformed(`The form may have only one "${field}" here.`);
    return first.bytes;
  }
}
