// Unwraps the JSON objects that programs put around a list of moves, and around each move.
import { ignoreUnknown, matchName, readFields } from "../../formats/json/fields.js";
import type { JsonValue, Member } from "../../formats/json/value.js";
import { quote } from "../../text/wording.js";
import type { MoveWords } from "./vocabulary.js";

/** Fields beside a move that are safe to ignore. Any other, such as a count, could change what the move does. */
const LABELS = ["id", "index", "label", "description", "comment", "comments", "note", "notes", "remark", "remarks"];

/** The first two fields that pass a test. Two are enough to tell one match from several. */
function firstTwo(object: JsonValue, passes: (member: Member) => boolean): Member[] {
  const found: Member[] = [];
  for (const member of object.members()) if (passes(member) && found.push(member) === 2) break;
  return found;
}

function reportBoth(object: JsonValue, first: Member, rival: Member): undefined {
  const both = `${quote(first.name)} and ${quote(rival.name)}`;
  return object.error("ambiguous-moves", `${object.subject} has both ${both}. Keep the one with the moves.`);
}

/** Unwraps an object to the field with one of the `usual` names, or else to its only list or object. */
export function unwrap(value: JsonValue | undefined, usual: readonly string[]): JsonValue | undefined {
  if (value?.kind !== "object") return value;
  const [named] = firstTwo(value, ({ name }) => matchName(name, usual) !== undefined);
  if (named) {
    const name = matchName(named.name, usual) as string;
    const [other] = firstTwo(value, (member) => (matchName(member.name, usual) ?? name) !== name);
    const [, twin] = firstTwo(
      value,
      (member) => matchName(member.name, usual) === name && member.value.kind !== "null",
    );
    const rival = other ?? twin;
    return rival ? reportBoth(value, named, rival) : unwrap(readFields(value, [name])?.required(name), usual);
  }
  const [only, rival] = firstTwo(value, (member) => member.value.holdsValues);
  if (!only) return value.error("missing-field", `${value.subject} needs a list of moves, as in {"moves": […]}.`);
  if (rival) return reportBoth(value, only, rival);
  for (const member of value.members()) if (member.offset !== only.offset) ignoreUnknown(member, usual);
  return unwrap(only.value, usual);
}

/** Whether an item of a list is a run of its own, and not one move. */
export function isRun(item: JsonValue, usual: readonly string[] = []): boolean {
  const holdsRun = ({ name, value }: Member) => value.holdsValues || matchName(name, usual) !== undefined;
  return item.kind === "list" || firstTwo(item, holdsRun).length > 0;
}

/** Gives the value inside an object such as `{"action": "move"}`. Any other item is returned as it is. */
export function moveIn(item: JsonValue, vocabulary: MoveWords): JsonValue | undefined {
  if (item.kind !== "object") return item;
  const [only, extra] = firstTwo(item, ({ name }) => !matchName(name, LABELS));
  if (!only) return item.error("missing-field", `${item.subject} holds no move.`);
  if (extra) {
    const ambiguity = `${item.subject} has both ${quote(only.name)} and ${quote(extra.name)}`;
    return item.error("ambiguous-moves", `${ambiguity}, so it may be more than one plain move. Keep only the move.`);
  }
  if (matchName(only.name, ["move"]) || vocabulary.codeOf(only.name) === undefined) return only.value;
  const ambiguity = `In ${item.subject}, the name ${quote(only.name)} is a move itself.`;
  return item.error("ambiguous-moves", `${ambiguity} Write the move as the value, under a name such as "action".`);
}

const LIST_FIELDS = ["moves", "runs", "sequences", "actions"];

/** The runs in a plug-in's moves file, which is a list of moves or of runs. Objects may wrap either. */
export function* runsIn(root: JsonValue | undefined): Generator<JsonValue | undefined> {
  const list = unwrap(root, LIST_FIELDS);
  const [first] = list?.items() ?? [];
  for (const run of first && isRun(first, LIST_FIELDS) ? (list?.items() ?? []) : [list]) yield unwrap(run, LIST_FIELDS);
}

/** The values that stand for a run's moves. */
export function* movesIn(run: JsonValue | undefined, vocabulary: MoveWords): Generator<JsonValue> {
  for (const item of run?.kind === "list" ? run.items() : [run]) {
    const move = item && moveIn(item, vocabulary);
    if (move) yield move;
  }
}
