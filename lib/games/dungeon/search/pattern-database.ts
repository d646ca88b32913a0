import { type Dungeon, SWITCH, stepsOn } from "../dungeon.js";
import { FAR, floorAround } from "./distances.js";

/** The limit on table look-ups for one state. */
const MAX_LOOK_UPS = 256;
const MAX_STEPS = 0xffff;
const NONE = -1;

const choose = (count: number, size: number): number => (size === 0 ? 1 : (choose(count - 1, size - 1) * count) / size);

/**
 * Numbers every group of `size` squares from 0, by the combinatorial number system. A group's squares are in rising
 * order.
 */
class Groups {
  readonly count: number;
  /**
   * A group's number is the sum of one term for each member, indexed by the member's place in the group and its square.
   */
  readonly #terms: Int32Array[];
  readonly #members: Int32Array;

  constructor(
    dungeon: Dungeon,
    readonly squares: number[],
    readonly size: number,
  ) {
    this.count = choose(squares.length, size);
    this.#terms = Array.from({ length: size }, (_, place) => {
      const terms = new Int32Array(dungeon.cells.length);
      for (const [index, square] of squares.entries()) terms[square] = choose(index, place + 1);
      return terms;
    });
    this.#members = new Int32Array(this.count * size);
    const group: number[] = [];
    this.forEachOf(squares, (number) => this.#members.set(group, number * size), group);
  }

  /** Visits every group of the squares, which must be in rising order. During each visit, `group` holds the members. */
  forEachOf(squares: number[], visit: (number: number) => void, group: number[] = []): void {
    const extend = (place: number, from: number, sum: number): void => {
      const terms = this.#terms[place] as Int32Array;
      for (let index = from; index <= squares.length - this.size + place; index++) {
        group[place] = squares[index] as number;
        const number = sum + (terms[squares[index] as number] as number);
        if (place === this.size - 1) visit(number);
        else extend(place + 1, index + 1, number);
      }
    };
    extend(0, 0, 0);
  }

  canHold(square: number): boolean {
    return this.squares.includes(square);
  }

  has(number: number, square: number): boolean {
    for (let at = number * this.size; at < (number + 1) * this.size; at++)
      if (this.#members[at] === square) return true;
    return false;
  }

  /** The number of the group that results when one member moves to another square. */
  moved(number: number, from: number, to: number): number {
    const group = this.#members.slice(number * this.size, (number + 1) * this.size);
    group[group.indexOf(from)] = to;
    return group.sort().reduce((sum, square, place) => sum + (this.#terms[place]?.[square] as number), 0);
  }
}

/**
 * Builds a pattern database by pulling boulders away from the switches. For each group and player's square, it holds
 * one more than the steps that bring that group alone onto switches, or 0 if that is impossible.
 */
function tableOf(dungeon: Dungeon, groups: Groups, floor: number[], places: Int32Array, switches: number[]) {
  const table = new Uint16Array(groups.count * floor.length);
  const steps = stepsOn(dungeon);
  let reached: number[] = [];
  let value = 1;
  const reach = (group: number, player: number) => {
    const entry = group * floor.length + (places[player] as number);
    if (table[entry]) return;
    table[entry] = Math.min(value, MAX_STEPS);
    reached.push(entry);
  };
  groups.forEachOf(switches, (group) => {
    for (const player of floor) if (!groups.has(group, player)) reach(group, player);
  });
  while (reached.length > 0) {
    const entries = reached;
    reached = [];
    value++;
    for (const entry of entries) {
      const group = Math.floor(entry / floor.length);
      const player = floor[entry % floor.length] as number;
      for (const step of steps) {
        if (places[player + step] === NONE || groups.has(group, player + step)) continue;
        reach(group, player + step);
        if (groups.has(group, player - step) && groups.canHold(player))
          reach(groups.moved(group, player - step, player), player + step);
      }
    }
  }
  return table;
}

export type GroupBound = (boulders: number[], player: number) => number;

/**
 * Pattern database heuristics, one for each group size. Each gives the most steps that any group of the boulders would
 * need alone. Unlike push distances, this counts walking and detects boulders that block each other. The dungeon must
 * have no portals. `isLive` says whether a lone boulder on a square can reach a switch.
 */
export function groupBounds(dungeon: Dungeon, isLive: (square: number) => boolean) {
  const floor = floorAround(dungeon).sort((a, b) => a - b);
  const live = floor.filter(isLive);
  const switches = floor.filter((square) => (dungeon.cells[square] as number) & SWITCH);
  const boundFor = (size: number): GroupBound => {
    const places = new Int32Array(dungeon.cells.length).fill(NONE);
    for (const [place, square] of floor.entries()) places[square] = place;
    const groups = new Groups(dungeon, live, size);
    const table = tableOf(dungeon, groups, floor, places, switches);
    return (boulders, player) => {
      let most = 0;
      const movable = boulders.filter((square) => places[square] !== NONE);
      groups.forEachOf(movable, (group) => {
        most = Math.max(most, (table[group * floor.length + (places[player] as number)] || FAR + 1) - 1);
      });
      return most;
    };
  };
  // Beyond half of the live squares tables shrink again, and the list would not be the cheapest first.
  return switches
    .map((_, index) => index + 1)
    .filter((size) => choose(switches.length, size) <= MAX_LOOK_UPS && 2 * size <= live.length + 1)
    .map((size) => ({ bytes: choose(live.length, size) * (2 * floor.length + 4 * size), make: () => boundFor(size) }));
}
