/** The shortest ways from one state to all others. States and moves are numbers from 0. */
export class Routes {
  /** For each state, or -1 where there is no way. */
  readonly #steps: number[];
  /** For each state, the one before it times the count of moves, plus the move between them. */
  readonly #arrivals: number[];
  readonly #moveCount: number;

  /** `next` gives -1 for a move that loses. */
  constructor(start: number, stateCount: number, moveCount: number, next: (state: number, move: number) => number) {
    this.#steps = Array<number>(stateCount).fill(-1);
    this.#arrivals = Array<number>(stateCount).fill(-1);
    this.#moveCount = moveCount;
    this.#steps[start] = 0;
    const queue = [start];
    for (const state of queue) {
      for (let move = 0; move < moveCount; move++) {
        const reached = next(state, move);
        if (reached < 0 || this.stepsTo(reached) >= 0) continue;
        this.#steps[reached] = this.stepsTo(state) + 1;
        this.#arrivals[reached] = state * moveCount + move;
        queue.push(reached);
      }
    }
  }

  stepsTo(state: number): number {
    return this.#steps[state] as number;
  }

  movesTo(state: number): number[] {
    const arrival = this.#arrivals[state] as number;
    return arrival < 0 ? [] : [...this.movesTo(Math.floor(arrival / this.#moveCount)), arrival % this.#moveCount];
  }
}
