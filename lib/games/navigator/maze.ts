import { singleSpaced } from "../../text/long-text.js";

/** The directions in clockwise order, so that a right turn adds one. */
export const DIRECTIONS = ["NORTH", "EAST", "SOUTH", "WEST"] as const;
export const EXIT = -1;
export const FLASHLIGHT = "flashlight";

/** The state of a door, chest, hiding place or light, as bits. */
export const UNLOCKED = 1;
export const OPEN = 2;
export const EMPTIED = 4;
export const LIT = 8;

/** Something that play can change. */
export interface Fixture {
  /** A number that is unique within the maze. */
  id: number;
  initial: number;
}

export interface Door extends Fixture {
  type: "door";
  key?: string;
  nextRoom: number;
}

export interface Chest extends Fixture {
  type: "chest";
  key?: string;
  gold: number;
  items: string[];
}

export interface HidingPlace extends Fixture {
  type: "painting" | "mirror";
  items: string[];
}

export interface Seller {
  type: "seller";
  prices: Map<string, number>;
}

export type Side = { type: "wall" } | Door | Chest | HidingPlace | Seller;

export const hasLock = (side: Side): side is Door | Chest => side.type === "door" || side.type === "chest";

export interface Room {
  /** The four sides, in the order of `DIRECTIONS`. */
  sides: Side[];
  lights?: Fixture;
}

export interface Maze {
  rooms: Room[];
  minutes: number;
  secondsPerCommand: number;
  /** How many commands fit in the time. */
  budget: number;
  gold: number;
  location: number;
  facing: number;
}

/** Normalises an item's name, or gives undefined if the text names no item. */
export function itemNamed(text: string): string | undefined {
  const item = singleSpaced(text.trim().toLowerCase(), /\s{2,}|[^\S ]/g);
  return item === FLASHLIGHT || item.endsWith(" key") ? item : undefined;
}
