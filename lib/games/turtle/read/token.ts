import type { MoveCodes } from "../../../engine/moves/codes.js";
import { findTypo, offsetOfTypo, type Typo } from "../../../engine/moves/typo.js";
import type { JsonValue } from "../../../formats/json/value.js";
import type { TextFile } from "../../../text/text-file.js";
import { VOCABULARY } from "../rules.js";

function explain({ text, subject, suggestion }: Typo): [code: string, message: string] {
  if (/^([mtr]*l[mtrl]*|(turn|rotate)?[-_ ]?left)$/i.test(text.slice(0, 1000))) {
    return ["left-turn", `${subject} turns left, which this turtle cannot. Three turns make a left turn.`];
  }
  if (/^\(?-?\d/.test(text)) {
    const remedy = "Write moves as Move and Turn, and keep the board in the settings file.";
    return ["number-as-move", `${subject} is a number, not a move. ${remedy}`];
  }
  return ["unknown-move", `${subject} is not a move. Write Move or Turn.${suggestion}`];
}

/** `start` is an offset in the file, or in the JSON string that holds the token. */
export function addToken(token: string, codes: MoveCodes, file: TextFile, start: number, string?: JsonValue): void {
  if (codes.addToken(token, VOCABULARY)) return;
  const typo = findTypo(token, VOCABULARY);
  file.error(offsetOfTypo(typo, start, string), ...explain(typo));
}
