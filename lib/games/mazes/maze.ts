import type { Tile } from "../../engine/picture.js";
import { below, type Random } from "../../engine/random.js";
import type { Plan } from "./plan.js";
import { Routes } from "./routes.js";

/** Ground that is not safe counts its safe neighbours, from one of the first two. */
const MINE = 0;
const OUTSIDE = 8;
const SAFE = 16;
const DIGGABLE = MINE + 1;
const WAYS = 4;
/** How often the digging goes back to an earlier tile, which starts a side passage. */
const BRANCHING = 0.1;

/**
 * A square of mines with passages dug through it. A place is a tile's number, in a square with a border all round.
 * Grading draws a few for every entry, so the inner loops allocate nothing.
 */
export class Maze {
  readonly #plan: Plan;
  readonly #width: number;
  readonly #ground: number[];
  /** What each way adds to a place: to a lower y, a higher x, a higher y and a lower x. */
  readonly #strides: number[];
  readonly #mines: number[] = [];
  readonly start: number;
  /** From the start, for a walker who needs no turns. Its moves are the four ways. */
  readonly walks: Routes;

  constructor(random: Random, plan: Plan) {
    const { size, mineCount } = plan;
    const width = size + 2;
    const ground = Array<number>(width * width).fill(OUTSIDE);
    for (let y = 1; y <= size; y++) ground.fill(MINE, y * width + 1, y * width + 1 + size);
    this.#plan = plan;
    this.#width = width;
    this.#ground = ground;
    this.#strides = [-width, 1, width, -1];
    this.start = (1 + below(random, size)) * width + 1 + below(random, size);
    this.#dig(random);
    const mines = this.#mines;
    for (let place = 0; place < ground.length; place++) if ((ground[place] as number) < OUTSIDE) mines.push(place);
    // Clearing the surplus joins passages, so that there are several routes to compare.
    while (mines.length > mineCount) ground[mines.splice(below(random, mines.length), 1)[0] as number] = SAFE;
    this.walks = new Routes(this.start, ground.length, WAYS, (place, way) => this.next(place, way));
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

  /** The neighbour that lies that way, or -1 if it is not safe. */
  next(place: number, way: number): number {
    const neighbour = place + (this.#strides[way] as number);
    return (this.#ground[neighbour] as number) >= SAFE ? neighbour : -1;
  }

  /** The places at least half a side from the start, to which every route takes the plan's steps away. */
  goals(): number[] {
    const { size, stepsAway } = this.#plan;
    return this.walks.reached.filter((place) => {
      const distance = this.#distance(this.start, place);
      return distance * 2 >= size && this.walks.stepsTo(place) >= distance + 2 * stepsAway;
    });
  }

  /**
   * Whether someone who always takes a safe, untrodden tile nearest to the goal gets stuck, however they settle ties.
   * A plan without steps away does not ask for that.
   */
  misleadsEnough(goal: number): boolean {
    return this.#plan.stepsAway === 0 || !this.#leadsStraight(this.start, goal, Array(this.placeCount).fill(false));
  }

  #leadsStraight(place: number, goal: number, trodden: boolean[]): boolean {
    if (place === goal) return true;
    const distance = this.#distance(place, goal);
    let hasChoice = false;
    trodden[place] = true;
    for (let wanted = distance - 1; wanted <= distance + 1 && !hasChoice; wanted += 2) {
      for (let way = 0; way < WAYS; way++) {
        const next = this.next(place, way);
        if (next < 0 || trodden[next] || this.#distance(next, goal) !== wanted) continue;
        if (this.#leadsStraight(next, goal, trodden)) return true;
        hasChoice = true;
      }
    }
    trodden[place] = false;
    return false;
  }

  #distance(from: number, to: number): number {
    const width = this.#width;
    return Math.abs((from % width) - (to % width)) + Math.abs(((from / width) | 0) - ((to / width) | 0));
  }

  /** Passages never meet, so every branch is a dead end. */
  #dig(random: Random): void {
    const ground = this.#ground;
    const strides = this.#strides;
    const faces: number[] = [];
    const choices = [0, 0, 0, 0];
    const clear = (place: number) => {
      ground[place] = SAFE;
      faces.push(place);
      for (let way = 0; way < WAYS; way++) (ground[place + (strides[way] as number)] as number)++;
    };
    clear(this.start);
    for (let index = 0; faces.length > 0; ) {
      const face = faces[index] as number;
      let count = 0;
      for (let way = 0; way < WAYS; way++) {
        const place = face + (strides[way] as number);
        if (ground[place] === DIGGABLE) choices[count++] = place;
      }
      if (count > 0) clear(choices[below(random, count)] as number);
      else if (index === faces.length - 1) faces.pop();
      else faces.splice(index, 1);
      index = random() < BRANCHING ? below(random, faces.length) : faces.length - 1;
    }
  }
}
