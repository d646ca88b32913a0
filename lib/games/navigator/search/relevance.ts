import { groupBy } from "../../../text/collections.js";
import { type Chest, type HidingPlace, hasLock, type Maze, type Side } from "../maze.js";
import type { Player } from "../player.js";

export type Container = Chest | HidingPlace;

/** The parts of a maze that can affect the way out. The search ignores the rest. */
export interface Relevance {
  /** Every side, indexed by pose: the room times four, plus the facing. */
  sides: Side[];
  /** The keys that fit some lock. */
  keys: Set<string>;
  /**
   * The total price of the useful keys. States cap gold at this, so that endless profit does not make endless states.
   */
  usefulGold: number;
  /** The lowest price of each item that is traded. It is empty if no key is worth buying. */
  values: Map<string, number>;
  /** The items that two sellers price differently. */
  profitable: Set<string>;
}

export function relevanceOf({ rooms }: Maze): Relevance {
  const sides = rooms.flatMap((room) => room.sides);
  const keys = new Set(sides.filter(hasLock).flatMap(({ key }) => key ?? []));
  const offers = sides.flatMap((side) => (side.type === "seller" ? [...side.prices] : []));
  const usefulGold = offers.reduce((sum, [item, price]) => sum + (keys.has(item) ? price : 0), 0);
  const relevance: Relevance = { sides, keys, usefulGold, values: new Map(), profitable: new Set() };
  for (const [item, listings] of groupBy(usefulGold > 0 ? offers : [], ([item]) => item)) {
    const lowest = listings.reduce((least, [, price]) => Math.min(least, price), Infinity);
    relevance.values.set(item, lowest);
    if (listings.some(([, price]) => price > lowest)) relevance.profitable.add(item);
  }
  return relevance;
}

export const matters = ({ keys, values }: Relevance, item: string): boolean => keys.has(item) || values.has(item);

const resaleValue = ({ values }: Relevance, items: Iterable<string>): number =>
  [...items].reduce((sum, item) => sum + (values.get(item) ?? 0), 0);

/** The player's gold plus the value of their items. Only emptying a container or selling at a profit raises it. */
export const wealthOf = (relevance: Relevance, { gold, items }: Player): number => gold + resaleValue(relevance, items);

/** What a container holds towards the price of a key. */
export const worthOf = (relevance: Relevance, side: Container): number =>
  (side.type === "chest" && relevance.usefulGold > 0 ? side.gold : 0) + resaleValue(relevance, side.items);

export const isWorthEmptying = (relevance: Relevance, side: Side): side is Container =>
  "items" in side && (worthOf(relevance, side) > 0 || side.items.some((item) => matters(relevance, item)));
