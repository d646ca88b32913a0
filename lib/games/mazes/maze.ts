import type { Tile } from "../../engine/picture.js";
import { below, type Random } from "../../engine/random.js";
import type { Preset } from "./preset.js";
import { Routes } from "./routes.js";

/** A tile's value is `SAFE` or more, or else `MINE` or `OUTSIDE` plus the number of its safe neighbours. */
const MINE = 0;
const OUTSIDE = 8;
const SAFE = 16;
const DIGGABLE = MINE + 1;
const WAYS = 4;
/** How often the digging goes back to an earlier tile, which starts a side passage. */
const BRANCHING = 0.1;

/**
 * A square of mines with passages dug from its goal. A place is a tile's index in the square with a border around it.
 * Grading generates a maze for every entry, so the inner loops allocate nothing.
 */
export class Maze {
  readonly #preset: Preset;
  readonly #width: number;
  readonly #ground: number[];
  /** What each way adds to a place: to a lower y, a higher x, a higher y and a lower x. */
  readonly #strides: number[];
  readonly #mines: number[] = [];
  readonly goal: number;
  /** The shortest routes to the goal for a player who needs no turns. Their moves are the four ways. */
  readonly walks: Routes;

  constructor(random: Random, preset: Preset, goal: Tile) {
    const { size, mineCount } = preset;
    const width = size + 2;
    const ground = Array<number>(width * width).fill(OUTSIDE);
    for (let y = 1; y <= size; y++) ground.fill(MINE, y * width + 1, y * width + 1 + size);
    this.#preset = preset;
    this.#width = width;
    this.#ground = ground;
    this.#strides = [-width, 1, width, -1];
    this.goal = (goal.y + 1) * width + goal.x + 1;
    this.#dig(random);
    const mines = this.#mines;
    for (let place = 0; place < ground.length; place++) if ((ground[place] as number) < OUTSIDE) mines.push(place);
    // Clearing the surplus mines joins passages, so that there are several routes to compare.
    while (mines.length > mineCount) ground[mines.splice(below(random, mines.length), 1)[0] as number] = SAFE;
    this.walks = new Routes([this.goal], ground.length, WAYS, (place, way) => this.before(place, way));
  }

  get placeCount(): number {
    return this.#ground.length;
  }

  get mines(): Tile[] {
    return this.#mines.map((place) => this.tileOf(place));
  }

  tileOf(place: number): Tile {
    return { x: (place % this.#width) - 1, y: ((place / this.#width) | 0) - 1 };
  }

  /** The safe place from which a step that way leads to `place`, or -1. */
  before(place: number, way: number): number {
    const neighbour = place - (this.#strides[way] as number);
    return (this.#ground[neighbour] as number) >= SAFE ? neighbour : -1;
  }

  /**
   * Whether a start is hard enough. It must lie at least half a side from the goal, and every route must take the
   * preset's `stepsAway`. If that is above 0, a greedy walk to the nearest unvisited tile must also fail, however it
   * breaks ties.
   */
  isHardStart(place: number): boolean {
    const { size, stepsAway } = this.#preset;
    const distance = this.#distanceFrom(place);
    if (distance * 2 < size || this.walks.stepsFrom(place) < distance + 2 * stepsAway) return false;
    return stepsAway === 0 || !this.#leadsStraight(place, Array(this.placeCount));
  }

  #leadsStraight(place: number, visited: boolean[]): boolean {
    if (place === this.goal) return true;
    const distance = this.#distanceFrom(place);
    let hasChoice = false;
    visited[place] = true;
    for (let wanted = distance - 1; wanted <= distance + 1 && !hasChoice; wanted += 2) {
      for (let way = 0; way < WAYS; way++) {
        const neighbour = this.before(place, way);
        if (neighbour < 0 || visited[neighbour] || this.#distanceFrom(neighbour) !== wanted) continue;
        if (this.#leadsStraight(neighbour, visited)) return true;
        hasChoice = true;
      }
    }
    visited[place] = false;
    return false;
  }

  #distanceFrom(place: number): number {
    const { goal } = this;
    const width = this.#width;
    return Math.abs((place % width) - (goal % width)) + Math.abs(((place / width) | 0) - ((goal / width) | 0));
  }

  /** Digs passages by the growing-tree algorithm. They never meet, so every branch is a dead end. */
  #dig(random: Random): void {
    const ground = this.#ground;
    const strides = this.#strides;
    const active: number[] = [];
    const choices = [0, 0, 0, 0];
    const clear = (place: number) => {
      ground[place] = SAFE;
      active.push(place);
      for (let way = 0; way < WAYS; way++) (ground[place + (strides[way] as number)] as number)++;
    };
    clear(this.goal);
    for (let index = 0; active.length > 0; ) {
      const from = active[index] as number;
      let count = 0;
      for (let way = 0; way < WAYS; way++) {
        const place = from + (strides[way] as number);
        if (ground[place] === DIGGABLE) choices[count++] = place;
      }
      if (count > 0) clear(choices[below(random, count)] as number);
      else if (index === active.length - 1) active.pop();
      else active.splice(index, 1);
      index = random() < BRANCHING ? below(random, active.length) : active.length - 1;
    }
  }
}
