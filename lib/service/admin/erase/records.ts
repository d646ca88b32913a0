// Takes a person out of the records that others share: the rules, the admins' log and the webhooks' messages.
import { anyCase, fieldOf, objectIn, withField } from "../../../formats/json/edits.js";
import { decodeDerived, encodeDerived } from "../../store/derived.js";
import type { Message } from "../../webhooks/events.js";
import { ERASED, type LogLine } from "../log.js";
import type { Subject } from "./person.js";

const RULES_BY_ENTRANT = ["entrants", "overrides", "extensions"].map(anyCase);

/** The names under which `challenge.json` has rules for single entrants, each with its rules. */
export function rulesIn(text: string): [name: string, rules: unknown][] {
  const top = objectIn(text) ?? {};
  return RULES_BY_ENTRANT.flatMap((field) => Object.entries(fieldOf(top, [field]) ?? {}));
}

export function withoutRulesFor(names: readonly string[], text: string): string {
  let left = text;
  for (const field of RULES_BY_ENTRANT)
    for (const name of names) left = withField(left, [field, { name, fits: () => false }], undefined) ?? left;
  return left;
}

/** JSON writes a line break with a letter, which would seem to be part of a name that follows it. */
const CONTROL_ESCAPE = /((?<!\\)(?:\\\\)*\\(?:[bfnrt]|u[\da-f]{4}))/;

/** Nothing if the line does not name them. */
export function redactLogLine(bytes: Uint8Array, subject: Subject, isTheirPath: (path: string) => boolean) {
  const line: LogLine = JSON.parse(new TextDecoder().decode(bytes));
  const redact = (json?: string) =>
    json
      ?.split(CONTROL_ESCAPE)
      .map((part, index) => (index % 2 === 0 ? subject.redact(part) : part))
      .join("");
  const redactAll = (entrants: string[]) => entrants.map((entrant) => (subject.is(entrant) ? ERASED : entrant));
  const isTheirRule = (field: string) =>
    [...subject.labels].some((label) => `${field}.`.toLowerCase().includes(`.${label.toLowerCase()}.`));
  const redacted = { ...line };
  redacted.entrants &&= redactAll(redacted.entrants);
  redacted.losses &&= {
    entrants: redactAll(redacted.losses.entrants),
    unchecked: redactAll(redacted.losses.unchecked),
  };
  redacted.files &&= redacted.files.map((file) => (isTheirPath(file.path) ? { ...file, path: ERASED } : file));
  redacted.fields &&= redacted.fields.map(({ field, before, after }) =>
    isTheirRule(field) ? { field: ERASED } : { field, before: redact(before), after: redact(after) },
  );
  const text = JSON.stringify(redacted);
  return text === JSON.stringify(line) ? undefined : Buffer.from(`${text}\n`);
}

/** Messages are changed and not dropped, since the dispatcher counts its way through each batch. */
function redactBody({ type, body }: Message, subject: Subject, challenge: string): string {
  const event = JSON.parse(body);
  const { data } = event;
  // In a chat's message, only the strings that hold its line, "title: text", may change.
  if (!data)
    return JSON.stringify(event, (_, value) =>
      typeof value === "string" && value.includes(": ") ? subject.redact(value) : value,
    );
  if (data.challenge !== challenge) return body;
  if (subject.is(data.entrant)) for (const field of ["entrant", "name", "path"]) data[field] &&= ERASED;
  if (subject.is(data.previous)) data.previous = ERASED;
  if (type === "announcement.posted") data.text = subject.redact(data.text);
  return JSON.stringify(event);
}

/** Nothing if a webhook's record does not name them. `isOwn` says that the whole record is about this challenge. */
export function redactWebhookRecord(bytes: Uint8Array, subject: Subject, challenge: string, isOwn: boolean) {
  const record = decodeDerived<object>(bytes);
  if (!record) return undefined;
  const text = JSON.stringify(record, function (field, value) {
    if (field === "leader" && isOwn && subject.is(value)) return ERASED;
    return field === "body" ? redactBody(this, subject, challenge) : value;
  });
  return text === JSON.stringify(record) ? undefined : encodeDerived(JSON.parse(text));
}
