// A relaxation of the maze that can be solved exactly: a door opens for free once its key is collected, and nothing is
// ever lost. A state is then only a set of resources and a place, which is a pose with or without a trade going on.
import { groupBy } from "../../../text/collections.js";
import { type Chest, type Door, EXIT, hasLock, UNLOCKED } from "../maze.js";
import { costToOpen, entered, turned } from "./doors.js";
import { type Container, isWorthEmptying, type Relevance, worthOf } from "./relevance.js";

/** The resource of having sold at a profit, which can be repeated until any price is affordable. */
export const PROFIT = Symbol("profit");

/** What a player can collect: a key, the wealth in a container, or a profit. */
type Resource = string | Container | typeof PROFIT;

/** The bit of each tracked resource. An untracked resource counts as already collected. */
export type ResourceBits = Map<Resource, number>;

/** A way to collect resources from one side of a room. */
interface Pickup {
  /** The pose in which it is done. For a trade, it is the seller's pose plus the number of poses. */
  place: number;
  needs: number;
  gives: number;
  /** The wealth that the player needs for it. */
  price: number;
  commands: number;
}

/** Lists a maze's resources, starting with those that a win most likely needs. */
export function resourcesOf(relevance: Relevance): Resource[] {
  const { sides, keys, values, profitable } = relevance;
  const exitKeys = sides.flatMap((side) => (side.type === "door" && side.nextRoom === EXIT ? (side.key ?? []) : []));
  const valuables = sides.filter((side): side is Container => "items" in side && worthOf(relevance, side) > 0);
  const soldKeys = [...keys].filter((key) => values.has(key));
  const profits: Resource[] = profitable.size > 0 ? [PROFIT] : [];
  return [...new Set([...exitKeys, ...soldKeys, ...profits, ...valuables, ...keys])];
}

export const bitToOpen = (bits: ResourceBits, { initial, key = "" }: Door | Chest): number =>
  initial & UNLOCKED ? 0 : (bits.get(key) ?? 0);

export const bitsOfAll = (bits: ResourceBits, resources: Resource[]): number =>
  resources.reduce((all, resource) => all | (bits.get(resource) ?? 0), 0);

function pickupsOf(relevance: Relevance, bits: ResourceBits): Pickup[] {
  const { sides, values } = relevance;
  const pickups = sides.flatMap((side, pose): Pickup[] => {
    if (side.type === "seller") {
      const deal = { place: sides.length + pose, needs: 0, commands: 1 };
      return [...side.prices].flatMap(([item, price]) => [
        { ...deal, gives: bitsOfAll(bits, [item]), price },
        { ...deal, gives: price > (values.get(item) ?? price) ? bitsOfAll(bits, [PROFIT]) : 0, price: 0 },
      ]);
    }
    if (!isWorthEmptying(relevance, side)) return [];
    const needs = hasLock(side) ? bitToOpen(bits, side) : 0;
    const opening = hasLock(side) ? costToOpen(side.initial) : 0;
    return [{ place: pose, needs, gives: bitsOfAll(bits, [side, ...side.items]), price: 0, commands: opening + 1 }];
  });
  return pickups.filter(({ gives }) => gives !== 0);
}

/** The limit on table cells, which bounds memory and time. */
const MAX_CELLS = 2_000_000;

/** One command that leads between two places, for a player with the resources that it `needs`. */
interface Edge {
  from: number;
  to: number;
  needs: number;
}

function edgesOf({ sides }: Relevance, bits: ResourceBits): Edge[] {
  return sides.flatMap((side, pose) => {
    const both = (other: number) => [
      { from: pose, to: other, needs: 0 },
      { from: other, to: pose, needs: 0 },
    ];
    const edges = both(turned(pose, 1));
    if (side.type === "seller") edges.push(...both(sides.length + pose));
    if (side.type !== "door") return edges;
    for (const from of [pose, turned(pose, 2)])
      edges.push({ from, to: entered(side.nextRoom, from), needs: bitToOpen(bits, side) });
    return edges;
  });
}

export class RelaxedMaze {
  readonly #pickups: Pickup[];
  readonly #edgesInto: Map<number, Edge[]>;
  readonly #placeCount: number;
  /** The starting gold, and what each resource adds to it. */
  readonly #worths: { needs: number; worth: number }[];
  /** For each set of resources, the commands still needed from each place. */
  readonly #tables = new Map<number, Float32Array>();

  constructor(relevance: Relevance, bits: ResourceBits, gold: number) {
    this.#pickups = pickupsOf(relevance, bits);
    this.#edgesInto = groupBy(edgesOf(relevance, bits), ({ to }) => to);
    this.#placeCount = 2 * relevance.sides.length;
    this.#worths = [
      { needs: 0, worth: gold },
      { needs: bits.get(PROFIT) ?? 0, worth: relevance.profitable.size > 0 ? Infinity : 0 },
      ...relevance.sides.flatMap((side) =>
        "items" in side ? { needs: bits.get(side) ?? 0, worth: worthOf(relevance, side) } : [],
      ),
    ].filter(({ worth }) => worth > 0);
  }

  /** Whether the tables have reached their limit, after which the bounds may be weaker. */
  get isFull(): boolean {
    return this.#tables.size * (this.#placeCount + this.#pickups.length) > MAX_CELLS;
  }

  /** The most wealth that a player with these resources can have. */
  wealthWith(resources: number): number {
    return this.#worths.reduce((sum, { needs, worth }) => (needs & ~resources ? sum : sum + worth), 0);
  }

  commandsFrom(place: number, resources: number): number {
    return (this.#tables.get(resources) ?? (this.isFull ? undefined : this.#tabulate(resources)))?.[place] ?? 0;
  }

  #tabulate(resources: number): Float32Array {
    const table = new Float32Array(this.#placeCount).fill(Infinity);
    const improved: number[] = [];
    const offer = (place: number, commands: number) => {
      if (commands >= (table[place] as number)) return;
      table[place] = commands;
      improved.push(place);
    };
    const spread = (place: number, commands: number) => {
      for (const { from, needs } of this.#edgesInto.get(place) ?? [])
        if (!(needs & ~resources)) offer(from, commands + 1);
    };
    const wealth = this.wealthWith(resources);
    spread(EXIT, 0);
    for (const { place, needs, gives, price, commands } of this.#pickups) {
      if (gives & ~resources && !(needs & ~resources) && price <= wealth)
        offer(place, commands + this.commandsFrom(place, resources | gives));
    }
    for (const place of improved) spread(place, table[place] as number);
    this.#tables.set(resources, table);
    return table;
  }
}
