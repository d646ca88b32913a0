/** A game's move spellings, as far as they are needed to explain a typo. */
export interface MoveWords {
  readonly words: readonly string[];
  codeOf(word: string): number | undefined;
  letterAt(token: string, index: number): number;
}

export const NO_NAMES: MoveWords = { words: [], codeOf: () => undefined, letterAt: () => -1 };

const LOWER_CASE = 0x20;
/** The two cases of a letter are this far apart. */
const INITIALS = 32;

/** Compares a token with a lower-case word, ignoring case. Lower-casing it for a look-up in a map is slower. */
function spells(token: string, word: string): boolean {
  if (token.length !== word.length) return false;
  for (let at = 0; at < word.length; at++)
    if ((token.charCodeAt(at) | LOWER_CASE) !== word.charCodeAt(at)) return false;
  return true;
}

/** The words for a grid game's moves. Its one-letter words may be run together. */
export class Vocabulary implements MoveWords {
  readonly words: string[] = [];
  readonly #byInitial = Array.from({ length: INITIALS }, (): { word: string; code: number }[] => []);
  readonly #codeByLetter = new Int8Array(128).fill(-1);

  /** `wordsByCode` lists the words for each move code. They may hold only the letters a to z. */
  constructor(wordsByCode: readonly (readonly string[])[]) {
    for (const [code, words] of wordsByCode.entries()) {
      for (const word of words) {
        this.words.push(word);
        this.#byInitial[word.charCodeAt(0) % INITIALS]?.push({ word, code });
        if (word.length > 1) continue;
        this.#codeByLetter[word.charCodeAt(0)] = code;
        this.#codeByLetter[word.toUpperCase().charCodeAt(0)] = code;
      }
    }
  }

  /** The code of a single move, in any letter case. */
  codeOf(token: string): number | undefined {
    if (token === "") return undefined;
    for (const { word, code } of this.#byInitial[token.charCodeAt(0) % INITIALS] ?? [])
      if (spells(token, word)) return code;
    return undefined;
  }

  /** Whether a token is a word or a string of letters. */
  has(token: string): boolean {
    let index = 0;
    while (index < token.length && this.letterAt(token, index) >= 0) index++;
    return index === token.length || this.codeOf(token) !== undefined;
  }

  /** The code of the letter at an index, or -1. */
  letterAt(token: string, index: number): number {
    return this.#codeByLetter[token.charCodeAt(index)] ?? -1;
  }

  /**
   * Writes the codes of a word or a string of letters into `codes` at `from`. It returns their count, or 0 for any
   * other token.
   */
  write(token: string, codes: Uint8Array, from: number): number {
    const word = this.codeOf(token);
    if (word !== undefined) {
      codes[from] = word;
      return 1;
    }
    const codeByLetter = this.#codeByLetter;
    for (let index = 0; index < token.length; index++) {
      const code = codeByLetter[token.charCodeAt(index)] ?? -1;
      if (code < 0) return 0;
      codes[from + index] = code;
    }
    return token.length;
  }
}
