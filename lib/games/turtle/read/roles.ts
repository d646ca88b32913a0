import { ignoreUnknown, warnOfRepeat } from "../../../formats/json/fields.js";
import type { JsonValue, Member } from "../../../formats/json/value.js";
import { USUAL_NAMES } from "./field-names.js";
import type { Role, Survey } from "./survey.js";

const STARTS_WITH_TILE = /^\W*\d+[\s,;]+\d/;
const OWN_LAYOUT = /^(?:board\.(?:rows|cols)|startingPosition\.dir|(?:starting|exit)Position\.tile(?:\.[xy])?|mines)$/i;

export const isNumeric = (value: JsonValue): boolean => value.kind === "list" || /^[\d\s.,x+-]+$/.test(value.text);

/** Unlike a list of tags or authors. */
function holdsTiles(value: JsonValue): boolean {
  for (const item of value.items()) if (!/^\p{L}[^*]*$/u.test(item.text)) return true;
  for (const member of value.members()) if (/^(?:x|row)$/i.test(member.name) || holdsTiles(member.value)) return true;
  return STARTS_WITH_TILE.test(value.text);
}

function mayBeMines({ name, value }: Member): boolean {
  const speaksOfMines = /(?<![a-z])(?:mine|bomb)|Mine|Bomb|MINE|BOMB/.test(name);
  return value.kind === "list" || holdsTiles(value) || (speaksOfMines && !/^(?:0|false|null)$/.test(value.text));
}

/** Picks one field for each role, and accounts for all the others. */
export class Roles {
  readonly #taken: Member[] = [];

  constructor(readonly survey: Survey) {}

  /** A field whose value does not fit, such as `"goal": "Get out"`, is no rival to one that does. */
  take(role: Role, fits: (value: JsonValue) => boolean = isNumeric): JsonValue | undefined {
    const all = this.survey.candidates.get(role);
    if (!all) return undefined;
    const [first = all[0], rival] = all.length === 1 ? all : all.filter(({ value }) => fits(value));
    if (first) this.#taken.push(first);
    if (first && rival) {
      this.#taken.push(rival);
      reportRivals(first.value, rival.value, role);
    }
    return first?.value;
  }

  missing(what: string, example: string): undefined {
    const { object } = this.survey;
    return object.error("missing-field", `${object.subject} does not give ${what}. Add it, as in ${example}.`);
  }

  get isOwnLayout(): boolean {
    return this.#taken.every(
      ({ value: { path } }) => OWN_LAYOUT.test(path) || OWN_LAYOUT.test(path.replaceAll(" ", "")),
    );
  }

  #leftOver(): Member[] {
    const unused = this.survey.unknown.slice();
    for (const members of this.survey.candidates.values())
      for (const member of members) if (!this.#taken.includes(member)) unused.push(member);
    return unused.sort((a, b) => a.offset - b.offset);
  }

  /** For settings without mines: a walk over mines that were ignored would be a win. */
  refusePossibleMines(): void {
    const stray = this.#leftOver().find(mayBeMines);
    const remedy = 'List them under "mines", or add "mines": [] if there are none.';
    stray?.value.file.error(stray.offset, "unknown-list", `${stray.value.subject} may be the mines. ${remedy}`);
  }

  warnOfTheRest(): void {
    for (const member of this.survey.repeated) warnOfRepeat(member);
    for (const member of this.#leftOver()) ignoreUnknown(member, USUAL_NAMES);
  }
}

export function reportRivals(first: JsonValue, rival: JsonValue, role: Role): undefined {
  const doubt = `Both ${first.subject} and ${rival.subject} could give the ${role.replace(/\..$/, "")}.`;
  return rival.error("ambiguous-field", `${doubt} Keep one.`);
}
