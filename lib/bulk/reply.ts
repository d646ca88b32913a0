// Finds the text that a model addressed to its reader, without its reasoning.
import { firstOf, matchesFrom } from "../text/matches.js";

const REASONING = "think|thinking|thoughts?|reasoning|reason|reflection|scratchpad|analysis|inner_monologue";
const REASONING_TAG = new RegExp(
  String.raw`(?<!\x60)<(/?)(?:\w{1,20}:)?(${REASONING})(?:\s[^<>]{0,200})?>|[[◁](/?)(think)[\]▷]|<\|(?:begin|(end))_of_(thought)\|>`,
  "gi",
);
const FINAL_CHANNEL = "<|channel|>final<|message|>";
const SPECIAL_TOKEN = /<\|\w{1,30}\|>|<\/s>/g;

/**
 * Removes reasoning. An unclosed tag runs to the end. A closing tag with no opening one ends reasoning that the prompt
 * opened.
 */
export function withoutReasoning(reply: string): string {
  const final = reply.lastIndexOf(FINAL_CHANNEL);
  if (final < 0 && reply.includes("<|channel|>analysis")) return "";
  const text = final < 0 ? reply : reply.slice(final + FINAL_CHANNEL.length);
  let kept = "";
  let from = 0;
  let open: string | undefined;
  for (const match of matchesFrom(text, REASONING_TAG, firstOf(text, "<", "[", "◁"))) {
    const isClosing = Boolean(match[1] || match[3] || match[5]);
    const name = (match[2] ?? match[4] ?? match[6])?.toLowerCase();
    if (isClosing && (open ?? name) === name) {
      if (!open) kept = "";
      open = undefined;
      from = match.index + match[0].length;
    } else if (!isClosing && !open) {
      kept += `${text.slice(from, match.index)}\n`;
      open = name;
    }
  }
  if (!open) kept += text.slice(from);
  return kept.includes("<|") || kept.includes("</s>") ? kept.replace(SPECIAL_TOKEN, "\n") : kept;
}

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject => typeof value === "object" && value !== null;
const isMessage = (value: unknown): value is JsonObject =>
  isObject(value) &&
  ("role" in value || "content" in value || "parts" in value) &&
  !isReasoning(value) &&
  !String(value.type).endsWith("tool_result");
const isReasoning = ({ type, thought }: JsonObject): boolean =>
  thought === true || /thinking|reasoning/.test(String(type));
const isPart = (value: unknown): value is JsonObject =>
  isObject(value) && ("text" in value || isReasoning(value) || /^(?:refusal|tool_use)$/.test(String(value.type)));

/**
 * The text of a chat message, of a chat's last reply or of a list of content parts. It is undefined for any other
 * value.
 */
export function replyIn(value: unknown): string | undefined {
  if (value === null || typeof value === "string") return value ?? "";
  if (!Array.isArray(value)) return isMessage(value) ? replyIn(value.content ?? value.parts ?? null) : undefined;
  if (value.some(isMessage)) {
    const isReply = (item: unknown) => isMessage(item) && /^(?:assistant|model)$/.test(String(item.role ?? "model"));
    return replyIn(value.findLast(isReply) ?? null);
  }
  if (!value.some(isPart)) return undefined;
  return value
    .flatMap((part) => (isPart(part) && !isReasoning(part) && typeof part.text === "string" ? part.text : []))
    .join("\n");
}
