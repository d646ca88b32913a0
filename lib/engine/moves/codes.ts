import { SERIES_END } from "../../formats/json/tape.js";
import type { JsonValue } from "../../formats/json/value.js";
import { MAX_RUNS } from "../../text/limits.js";
import { zeroed } from "../../text/pool.js";
import { Repeats } from "../../text/repeats.js";
import type { TextFile } from "../../text/text-file.js";
import { grouped } from "../../text/wording.js";
import type { Words } from "../../text/words.js";
import type { Moves } from "../game.js";
import type { Vocabulary } from "./vocabulary.js";

export function codedMoves(list: Uint8Array, runEnds: readonly number[], names: readonly string[]): Moves<number> {
  return { list, runEnds, label: (index) => names[list[index] as number] as string };
}

const NO_CODES = new Uint8Array(SERIES_END + 1);

export const MOVES_DIALECT = { expectRepeats: true };

/**
 * Gathers a grid game's moves, a byte each. A game's reader sees each way of writing a move only the first few times.
 * Where that gave one move and no error, its repeats are added here.
 */
export class MoveCodes {
  #codes: Uint8Array;
  #runEnds: number[] = [];
  count = 0;
  #knownWords?: Repeats;
  /** One more than the code, or 0. */
  #codeByModel = NO_CODES;
  #modelInHand = SERIES_END;

  /** Only the reader can report a limit, so no repeat is added beyond `most`. */
  constructor(
    private readonly file: TextFile,
    private readonly names: readonly string[],
    private readonly most = file.text.length,
  ) {
    this.#codes = zeroed(Uint8Array, Math.min(file.text.length, most));
  }

  add(code: number): void {
    if (this.count === this.#codes.length) {
      const larger = zeroed(Uint8Array, Math.min(this.count * 2, this.most));
      larger.set(this.#codes);
      this.#codes = larger;
    }
    this.#codes[this.count++] = code;
  }

  /** Adds the moves of a word or a string of letters. False, with nothing added, when it is neither. */
  addToken(token: string, vocabulary: Vocabulary): boolean {
    const written = vocabulary.write(token, this.#codes, this.count);
    this.count += written;
    return written > 0;
  }

  /** The items of a list that the reader has to add. It must read those of every list in the file alike. */
  *newItems(list: JsonValue): Generator<JsonValue> {
    for (const item of list.items(this.#passKnownItems)) {
      const { count } = this;
      const { errorCount } = this.file.problems;
      const model = this.#modelInHand;
      this.#modelInHand = SERIES_END;
      yield item;
      const code = this.#onlyCodeSince(count, errorCount);
      if (model === SERIES_END || code === undefined) continue;
      if (this.#codeByModel === NO_CODES) this.#codeByModel = zeroed(Uint8Array, NO_CODES.length);
      this.#codeByModel[model] = code + 1;
    }
  }

  /**
   * Stops at the words that the reader has to add. They are the file's, or those of a JSON string in it. With
   * `isOnNewLine`, it also stops at each word of which that is not true.
   */
  *newWords(
    words: Words,
    { string, isOnNewLine }: { string?: JsonValue; isOnNewLine?: boolean } = {},
  ): Generator<Words> {
    const base = string ? string.offset + 1 : 0;
    const isAsWritten = !string?.hasEscapes;
    const isUsual = () => isAsWritten && (isOnNewLine ?? words.isOnNewLine) === words.isOnNewLine;
    for (let hasWord = words.next(); hasWord; ) {
      const { count } = this;
      const { errorCount } = this.file.problems;
      const start = base + words.offset;
      const mayRepeat = isUsual();
      if (mayRepeat && this.#knownWords) {
        this.count = this.#knownWords.follow(start, this.#codes.length - count, this.#codes, count);
        if (this.count > count) {
          hasWord = words.next(this.#knownWords.end - base);
          words.isOnNewLine ||= isOnNewLine === true;
          continue;
        }
      }
      yield words;
      const code = this.#onlyCodeSince(count, errorCount);
      hasWord = words.next();
      if (code === undefined || !hasWord || !mayRepeat || !isUsual()) continue;
      this.#knownWords ??= new Repeats(this.file);
      this.#knownWords.learn(start, base + words.offset, code);
    }
  }

  #onlyCodeSince(count: number, errorCount: number): number | undefined {
    return this.count === count + 1 && this.file.problems.errorCount === errorCount ? this.#codes[count] : undefined;
  }

  readonly #passKnownItems = (models: Uint8Array, from: number): number => {
    const codes = this.#codes;
    const codeByModel = this.#codeByModel;
    let { count } = this;
    let at = from;
    for (; count < codes.length; at++) {
      const code = (codeByModel[models[at] as number] as number) - 1;
      if (code < 0) break;
      codes[count++] = code;
    }
    this.count = count;
    this.#modelInHand = models[at] as number;
    return at;
  };

  /** False when that is a run too many, which has then been reported. */
  endRun(): boolean {
    if (this.#runEnds.push(this.count) <= MAX_RUNS) return true;
    this.file.problems.error("too-large", `The file holds more than the limit of ${grouped(MAX_RUNS)} runs. Split it.`);
    return false;
  }

  finish(): Moves<number> {
    return codedMoves(this.#codes.subarray(0, this.count), this.#runEnds, this.names);
  }
}

/** A script's one run, whose moves are its commands as written. */
export function scriptedMoves(commands: readonly string[], offsets: readonly number[]): Moves<string> {
  return {
    list: commands,
    runEnds: [commands.length],
    label: (index) => commands[index] as string,
    offset: (index) => offsets[index] as number,
  };
}
