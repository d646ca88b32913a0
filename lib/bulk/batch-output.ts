// Reads the lines of OpenAI's and Anthropic's batch output.
import { Field, fieldNamed } from "./pair.js";
import { isObject, type JsonObject, replyIn } from "./reply.js";

/** A reply as the fields of a pair. It has a `failure` in place of moves if the request failed. */
export interface BatchReply {
  fields: Field[];
  failure?: string;
}

/** The fields that a reply adds to its pair, or why there is no reply. */
type Outcome = JsonObject | string;

/** The fields that the batch's provider writes. Its `id` names the request, not the task. */
const PROVIDER_FIELDS = ["id", "response", "result", "error"];

const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

function failed(status: unknown, error?: unknown): string {
  // Anthropic wraps an error in another.
  const { message } = objectOf(objectOf(error).error ?? error);
  const cause = typeof error === "string" ? error : message;
  const code = JSON.stringify(status ?? "error").replaceAll('"', "");
  return `The request failed (${code})${typeof cause === "string" ? `: ${cause}` : "."}`;
}

/** A refusal, or a reply that ran out of tokens while reasoning, has no text. That is the model's loss. */
const replied = (model: unknown, stopReason: unknown, content: unknown): JsonObject => ({
  model,
  stopReason,
  moves: replyIn(content ?? null) ?? "",
});

function fromOpenAi(response: unknown, error: unknown): Outcome[] {
  if (error) return [failed(objectOf(error).code, error)];
  const { status_code: code = 200, body } = objectOf(response);
  const { model, choices, output, status = "completed", incomplete_details, error: cause } = objectOf(body);
  if (code !== 200 || cause) return [failed(code === 200 ? objectOf(cause).code : code, cause)];
  if (status !== "completed" && status !== "incomplete") return [failed(status)];
  if (Array.isArray(output)) return [replied(model, objectOf(incomplete_details).reason ?? status, output)];
  if (!Array.isArray(choices) || choices.length === 0) return ['The response has neither "choices" nor "output".'];
  return choices.map(objectOf).map(({ message, text, finish_reason }, choice) => {
    if ((message ?? text) === undefined) return 'A choice of the response has no "message".';
    return { ...(choices.length > 1 && { choice }), ...replied(model, finish_reason, message ?? text) };
  });
}

function fromAnthropic({ type, message, error }: JsonObject): Outcome {
  if (type !== "succeeded") return failed(type, error);
  const { model, stop_reason, content } = objectOf(message);
  return Array.isArray(content) ? replied(model, stop_reason, content) : 'The result has no "message".';
}

function outcomesOf(fields: Field[]): Outcome[] | undefined {
  const parsed = (name: string): unknown => fieldNamed(fields, name)?.value;
  const result = parsed("result");
  if (isObject(result) && "type" in result) return [fromAnthropic(result)];
  const response = parsed("response");
  const error = parsed("error");
  return error || (isObject(response) && ("body" in response || "status_code" in response))
    ? fromOpenAi(response, error)
    : undefined;
}

/** The replies in a line of batch output, one for each choice. It is undefined for any other line. */
export function batchReplies(fields: Field[]): BatchReply[] | undefined {
  if (!fieldNamed(fields, "custom_id") || fields.some(({ name }) => name === "moves")) return undefined;
  const own = fields.filter(({ name }) => !PROVIDER_FIELDS.includes(name));
  return outcomesOf(fields)?.map((outcome) => {
    if (typeof outcome === "string") return { fields: own, failure: outcome };
    const added = Object.entries(outcome).flatMap(([name, value]) =>
      value === undefined ? [] : new Field(name, value, JSON.stringify(value)),
    );
    // A `model` that the user added to the line is the name that they want to group by.
    return { fields: [...own, ...added.filter(({ name }) => !fieldNamed(own, name))] };
  });
}
