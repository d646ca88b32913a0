/** What is needed to explain a slip in a move. */
export interface MoveWords {
  readonly words: readonly string[];
  codeOf(word: string): number | undefined;
  letterAt(token: string, index: number): number;
}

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
    return this.#codeByWord.get(word) ?? this.#codeByWord.get(word.toLowerCase());
  }

  /** The code of the letter at an index, or -1. */
  letterAt(token: string, index: number): number {
    return this.#codeByLetter[token.charCodeAt(index)] ?? -1;
  }

  /** Adds the moves of a word or a string of letters. False, with nothing added, when it is neither. */
  addToken(token: string, moves: { add(code: number): void }): boolean {
    const code = this.codeOf(token);
    if (code !== undefined) {
      moves.add(code);
      return true;
    }
    for (let index = 0; index < token.length; index++) if (this.letterAt(token, index) < 0) return false;
    for (let index = 0; index < token.length; index++) moves.add(this.letterAt(token, index));
    return token.length > 0;
  }
}
