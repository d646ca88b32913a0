import type { MoveCodes } from "../../../engine/moves/codes.js";
import type { TextFile } from "../../../text/text-file.js";
import { grouped } from "../../../text/wording.js";
import { Words } from "../../../text/words.js";
import { VOCABULARY } from "../rules.js";
import { addToken } from "./token.js";

function hasOneMovePerLine(text: string): boolean {
  const words = new Words(text);
  for (let isFirst = true; words.next(); isFirst = false) {
    if (!(isFirst || words.isOnNewLine) || VOCABULARY.codeOf(words.word) === undefined) return false;
  }
  return true;
}

/** Where most lines hold one move, a line with more is likelier a slip than a wish for many sequences. */
function warnOfSplit(file: TextFile, runEnds: readonly number[], lineOffsets: readonly number[]): void {
  const longer = lineOffsets.filter((_, run) => (runEnds[run] as number) - (runEnds[run - 1] ?? 0) > 1);
  if (longer[0] === undefined || longer.length * 2 >= runEnds.length) return;
  const cause = `This line has several moves, so each line was read as a sequence of its own, ${grouped(runEnds.length)} in all.`;
  file.warn(longer[0], "many-sequences", `${cause} For one sequence, give every move its own line.`);
}

export function readLines(file: TextFile, codes: MoveCodes): void {
  const isOneSequence = hasOneMovePerLine(file.text);
  const lineOffsets: number[] = [];
  let runStart = 0;
  for (const words = new Words(file.text); words.next(); ) {
    if (words.isOnNewLine && !isOneSequence && codes.count > runStart) {
      if (!codes.endRun()) return;
      runStart = codes.count;
    }
    if (codes.count === runStart) lineOffsets.push(words.offset);
    addToken(words.word, codes, file, words.offset);
    if (file.problems.full) return;
  }
  if (codes.count > runStart) codes.endRun();
  if (!file.problems.failed) warnOfSplit(file, codes.finish().runEnds, lineOffsets);
}
