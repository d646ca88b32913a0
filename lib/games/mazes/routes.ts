/** The shortest ways from one state to all others. States and moves are numbers from 0. */
export class Routes {
  /** The states to which there is a way, nearest first. */
  readonly reached: number[];
  /** For each state, or -1 where there is no way. */
  readonly #steps: number[];
  /** For each state, the one before it times the count of moves, plus the move between them. */
  readonly #arrivals: number[];
  readonly #moveCount: number;

  /** `next` gives -1 for a move that loses. */
  constructor(start: number, stateCount: number, moveCount: number, next: (state: number, move: number) => number) {
    const steps = Array<number>(stateCount).fill(-1);
    const arrivals = Array<number>(stateCount);
    const reached = [start];
    steps[start] = 0;
    for (let index = 0; index < reached.length; index++) {
      const state = reached[index] as number;
      for (let move = 0; move < moveCount; move++) {
        const after = next(state, move);
        if (after < 0 || steps[after] !== -1) continue;
        steps[after] = (steps[state] as number) + 1;
        arrivals[after] = state * moveCount + move;
        reached.push(after);
      }
    }
    this.reached = reached;
    this.#steps = steps;
    this.#arrivals = arrivals;
    this.#moveCount = moveCount;
  }

  stepsTo(state: number): number {
    return this.#steps[state] as number;
  }

  movesTo(end: number): number[] {
    const moves: number[] = [];
    for (let state = end; this.stepsTo(state) > 0; ) {
      const arrival = this.#arrivals[state] as number;
      moves.push(arrival % this.#moveCount);
      state = Math.floor(arrival / this.#moveCount);
    }
    return moves.reverse();
  }
}
