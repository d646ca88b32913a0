/** What is needed to explain a slip in a move. */
export interface MoveWords {
  readonly words: readonly string[];
  codeOf(word: string): number | undefined;
  letterAt(token: string, index: number): number;
}

/** Longer tokens are runs of letters, and would take long to look up. */
const LONGEST_WORD = 16;

/** The words for a grid game's moves. Its one-letter words may be run together. */
export class Vocabulary implements MoveWords {
  readonly #codeByWord = new Map<string, number>();
  readonly #codeByLetter = new Int8Array(128).fill(-1);

  /** Each move's words, in lower case and in the order of the move codes. */
  constructor(wordsByCode: readonly (readonly string[])[]) {
    for (const [code, words] of wordsByCode.entries()) {
      for (const word of words) {
        this.#codeByWord.set(word, code);
        if (word.length > 1) continue;
        this.#codeByLetter[word.charCodeAt(0)] = code;
        this.#codeByLetter[word.toUpperCase().charCodeAt(0)] = code;
      }
    }
  }

  get words(): string[] {
    return [...this.#codeByWord.keys()];
  }

  /** The code of a single move, in any letter case. */
  codeOf(word: string): number | undefined {
    if (word.length > LONGEST_WORD) return undefined;
    return this.#codeByWord.get(word.toLowerCase());
  }

  /** The code of the letter at an index, or -1. */
  letterAt(token: string, index: number): number {
    return this.#codeByLetter[token.charCodeAt(index)] ?? -1;
  }

  /** Writes the moves of a word or a string of letters from an index on. Gives how many, or 0 when it is neither. */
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
