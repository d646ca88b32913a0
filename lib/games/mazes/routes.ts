/** The shortest routes from all states to an end, by breadth-first search. States and moves are numbers from 0. */
export class Routes {
  /** The states from which an end can be reached, the nearest first. */
  readonly states: number[];
  /** For each state, the steps to an end, or -1 if there is no route. */
  readonly #steps: number[];
  /** For each state, the first step of its route, packed as `nextState * moveCount + move`. */
  readonly #departures: number[];
  readonly #moveCount: number;

  /** `before` gives the state from which a move leads to this one, or a number below 0 if there is none. */
  constructor(ends: number[], stateCount: number, moveCount: number, before: (state: number, move: number) => number) {
    const steps = Array<number>(stateCount).fill(-1);
    const departures = Array<number>(stateCount);
    const states = [...ends];
    for (const end of ends) steps[end] = 0;
    for (let index = 0; index < states.length; index++) {
      const state = states[index] as number;
      for (let move = 0; move < moveCount; move++) {
        const earlier = before(state, move);
        if (earlier < 0 || steps[earlier] !== -1) continue;
        steps[earlier] = (steps[state] as number) + 1;
        departures[earlier] = state * moveCount + move;
        states.push(earlier);
      }
    }
    this.states = states;
    this.#steps = steps;
    this.#departures = departures;
    this.#moveCount = moveCount;
  }

  stepsFrom(state: number): number {
    return this.#steps[state] as number;
  }

  movesFrom(start: number): number[] {
    const moves: number[] = [];
    for (let state = start; this.stepsFrom(state) > 0; ) {
      const departure = this.#departures[state] as number;
      moves.push(departure % this.#moveCount);
      state = Math.floor(departure / this.#moveCount);
    }
    return moves;
  }
}
