import type { Moves } from "../../engine/game.js";
import { MOVES_DIALECT, MoveCodes } from "../../engine/moves/codes.js";
import { moveIn, unwrap } from "../../engine/moves/objects.js";
import { quickMoves } from "../../engine/moves/quick.js";
import { findTypo, offsetOfTypo } from "../../engine/moves/typo.js";
import { hasOnly } from "../../formats/json/native.js";
import { parseJson, startsLikeJson } from "../../formats/json/parser.js";
import type { TextFile } from "../../text/text-file.js";
import { counted } from "../../text/wording.js";
import { Words } from "../../text/words.js";
import { MOVE_NAMES, VOCABULARY } from "./rules.js";

const MOVES = "Up, Down, Left or Right, or the initial of one";

function readJson(file: TextFile, codes: MoveCodes): undefined {
  const list = unwrap(parseJson(file, MOVES_DIALECT), ["Moves"]);
  if (list?.kind !== "list") return list?.mustBe("a list");
  for (const item of codes.newItems(list)) {
    const move = moveIn(item, VOCABULARY);
    const code = move && VOCABULARY.codeOf(move.text.trim());
    if (code !== undefined) codes.add(code);
    else move?.mustBe(`one move (${MOVES})`, "unknown-move");
  }
}

function readWords(file: TextFile, codes: MoveCodes): void {
  for (const { word: text, offset } of codes.newWords(new Words(file.text))) {
    if (codes.addToken(text, VOCABULARY)) continue;
    const typo = findTypo(text, VOCABULARY);
    const message = `${typo.subject} is not a move. Write ${MOVES}.${typo.suggestion}`;
    file.error(offsetOfTypo(typo, offset), "unknown-move", message);
    if (file.problems.full) return;
  }
}

export function readMoves(file: TextFile, minMoves: number): Moves<number> | undefined {
  const codes = new MoveCodes(file, MOVE_NAMES);
  if (startsLikeJson(file.text)) readJson(file, codes);
  else readWords(file, codes);
  if (codes.count < minMoves && !file.problems.failed) {
    const rule = `The file holds ${counted(codes.count, "move")}, but needs at least ${minMoves}.`;
    return file.problems.error("too-few-moves", `${rule} Moves after the end is reached are not played, so add any.`);
  }
  codes.endRun();
  return codes.finish();
}

export function readMovesQuickly(value: unknown, minMoves: number): Moves<number> | undefined {
  const list = hasOnly(value, ["Moves"]) && Array.isArray(value.Moves) ? value.Moves : value;
  const moves = Array.isArray(list) && Array.isArray(list[0]) ? undefined : quickMoves(list, VOCABULARY, MOVE_NAMES);
  return moves && moves.list.length >= minMoves ? moves : undefined;
}

/** Writes a moves file, padded to `minMoves`. Only a run that has ended may be padded, or the padding is played. */
export function writeMoves(moves: readonly number[], minMoves: number): string {
  const length = Math.max(moves.length, minMoves);
  return `${JSON.stringify({ Moves: Array.from({ length }, (_, index) => MOVE_NAMES[moves[index] ?? 0]) })}\n`;
}
