import type { Moves } from "../../../engine/game.js";
import { codedMoves } from "../../../engine/moves/codes.js";
import { skipBom } from "../../../text/decode.js";
import { MAX_RUNS } from "../../../text/limits.js";
import { zeroed } from "../../../text/pool.js";
import { MOVE_NAMES } from "../rules.js";

const [OPEN, CLOSE, COMMA, QUOTE] = Array.from('[],"', (character) => character.charCodeAt(0));

const fourBytes = (word: string): number => new DataView(new TextEncoder().encode(word).buffer).getInt32(0, true);

const MOVE_WORD = fourBytes("move");
const TURN_WORD = fourBytes("turn");
const MOVE_HEAD = fourBytes('"Mov');
const MOVE_TAIL = fourBytes('ve",');
const TURN_HEAD = fourBytes('"Tur');
const TURN_TAIL = fourBytes('rn",');
const LOWER_CASE = 0x20202020;
/** A word and its quotes. */
const MOVE_BYTES = 6;

function afterSpace(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && (bytes[at] === 32 || bytes[at] === 10 || bytes[at] === 13 || bytes[at] === 9)) at++;
  return at;
}

/** It tells the two moves apart by arithmetic, as no processor could predict a branch. `isTurn` is the move's code. */
class Scanner {
  readonly codes: Uint8Array;
  readonly #words: DataView;
  count = 0;

  constructor(private readonly bytes: Uint8Array) {
    this.codes = zeroed(Uint8Array, Math.ceil(bytes.length / (MOVE_BYTES + 1)));
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Reads from just inside a sequence's opening bracket. Gives the offset after its closing one, or -1. */
  sequence(from: number): number {
    const { bytes, codes } = this;
    const words = this.#words;
    const last = bytes.length - MOVE_BYTES - 1;
    let { count } = this;
    for (let at = from; at <= last; at++) {
      // What a program writes takes two reads a move: `"Mov` and `ve",` overlap to cover its seven bytes.
      for (; at + MOVE_BYTES < last; at += MOVE_BYTES + 1) {
        const head = words.getInt32(at, true);
        const tail = words.getInt32(at + 3, true);
        const isTurn = +(head === TURN_HEAD) & +(tail === TURN_TAIL);
        if ((isTurn | (+(head === MOVE_HEAD) & +(tail === MOVE_TAIL))) === 0) break;
        codes[count++] = isTurn;
      }
      if (bytes[at] !== QUOTE) at = afterSpace(bytes, at);
      if (at > last || bytes[at] !== QUOTE || bytes[at + 5] !== QUOTE) return -1;
      const word = words.getInt32(at + 1, true) | LOWER_CASE;
      const isTurn = +(word === TURN_WORD);
      if ((isTurn | +(word === MOVE_WORD)) === 0) return -1;
      codes[count++] = isTurn;
      at += MOVE_BYTES;
      if (bytes[at] !== COMMA) at = afterSpace(bytes, at);
      if (bytes[at] === COMMA) continue;
      this.count = count;
      return bytes[at] === CLOSE ? at + 1 : -1;
    }
    return -1;
  }
}

/**
 * Reads the published form, `[["Move", "Turn"], …]`, straight from its bytes. For anything else it gives nothing.
 * With the full reader alone, `run` on 4 million such moves took half as long again, and `grade` a tenth longer.
 */
export function scanMoves(bytes: Uint8Array): Moves<number> | undefined {
  let at = afterSpace(bytes, skipBom(bytes));
  if (bytes[at] !== OPEN) return undefined;
  const scanner = new Scanner(bytes);
  const runEnds: number[] = [];
  do {
    at = afterSpace(bytes, at + 1);
    at = bytes[at] === OPEN ? scanner.sequence(at + 1) : -1;
    if (at < 0 || runEnds.push(scanner.count) > MAX_RUNS) return undefined;
    at = afterSpace(bytes, at);
  } while (bytes[at] === COMMA);
  const isWhole = bytes[at] === CLOSE && afterSpace(bytes, at + 1) === bytes.length;
  return isWhole ? codedMoves(scanner.codes.subarray(0, scanner.count), runEnds, MOVE_NAMES) : undefined;
}
