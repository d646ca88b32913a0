import type { Tile } from "../../engine/picture.js";
import { below, pick, type Random } from "../../engine/random.js";
import { Routes } from "./routes.js";

/** What one difficulty asks of a level. */
export interface Plan {
  size: number;
  mineCount: number;
  /** The least par. The most is a tenth more. */
  par: number;
  /** The least number of steps that lead away from the goal, on any way to it. */
  stepsAway: number;
}

export const fitsPar = ({ par }: Plan, steps: number): boolean => steps >= par && steps * 10 <= par * 11;

const MINE = 0;
const SAFE = 1;
const OUTSIDE = 2;
/** How often the digging goes back to an earlier tile, which starts a side passage. */
const BRANCHING = 0.1;

/** A square of mines with passages dug through it. A place is a tile's number, in a square with a border all round. */
export class Maze {
  readonly #size: number;
  readonly #ground: number[];
  /** What a step adds to a place: to a lower y, a higher x, a higher y and a lower x. */
  readonly #strides: number[];
  readonly #places: number[] = [];
  readonly start: number;
  /** From the start, for a walker who needs no turns. */
  readonly walks: Routes;

  constructor(random: Random, { size, mineCount }: Plan) {
    const width = size + 2;
    this.#size = size;
    this.#strides = [-width, 1, width, -1];
    this.#ground = Array<number>(width * width).fill(OUTSIDE);
    for (let y = 1; y <= size; y++) for (let x = 1; x <= size; x++) this.#places.push(y * width + x);
    for (const place of this.#places) this.#ground[place] = MINE;
    this.start = pick(random, this.#places);
    this.#dig(random);
    const mines = this.#placesOf(MINE);
    // Clearing the surplus joins passages, so that there are several ways to compare.
    while (mines.length > mineCount) this.#ground[mines.splice(below(random, mines.length), 1)[0] as number] = SAFE;
    this.walks = new Routes(this.start, this.placeCount, 4, (place, way) => this.next(place, way));
  }

  get placeCount(): number {
    return this.#ground.length;
  }

  get mines(): Tile[] {
    return this.#placesOf(MINE).map((place) => this.tileOf(place));
  }

  tileOf(place: number): Tile {
    const width = this.#size + 2;
    return { x: (place % width) - 1, y: Math.floor(place / width) - 1 };
  }

  /** The neighbour that lies that way, or -1 if it is not safe. */
  next(place: number, way: number): number {
    const neighbour = place + (this.#strides[way] as number);
    return this.#ground[neighbour] === SAFE ? neighbour : -1;
  }

  /** The places that lie well apart from the start, and can be reached only by so many steps away from them. */
  goals({ stepsAway }: Plan): number[] {
    const start = this.tileOf(this.start);
    return this.#places.filter((place) => {
      const { x, y } = this.tileOf(place);
      const distance = Math.abs(x - start.x) + Math.abs(y - start.y);
      return distance * 2 >= this.#size && this.walks.stepsTo(place) >= distance + 2 * stepsAway;
    });
  }

  #placesOf(ground: number): number[] {
    return this.#places.filter((place) => this.#ground[place] === ground);
  }

  /** Passages never meet, so every branch is a dead end. */
  #dig(random: Random): void {
    const ground = this.#ground;
    const isDiggable = (place: number) =>
      ground[place] === MINE && this.#strides.reduce((sum, stride) => sum + +(ground[place + stride] === SAFE), 0) < 2;
    ground[this.start] = SAFE;
    for (const faces = [this.start]; faces.length > 0; ) {
      const index = random() < BRANCHING ? below(random, faces.length) : faces.length - 1;
      const face = faces[index] as number;
      const strides = this.#strides.filter((stride) => isDiggable(face + stride));
      if (strides.length === 0) faces.splice(index, 1);
      else {
        const place = face + pick(random, strides);
        ground[place] = SAFE;
        faces.push(place);
      }
    }
  }
}
