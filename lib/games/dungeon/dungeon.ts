import { type Tile, tileText } from "../../engine/picture.js";
import { zeroed } from "../../text/pool.js";
import type { Goal } from "./goals.js";

/** What a square holds, as bits. */
export const WALL = 1;
export const CLOSED_DOOR = 2;
export const BOULDER = 4;
export const LIT_BOMB = 8;
export const UNLIT_BOMB = 16;
/** Set on a square with anything to pick up, unlit bombs included. */
export const PILE = 32;
export const SWITCH = 64;
export const EXIT = 128;

/**
 * The bits that block a boulder or an enemy. Enemies block boulders too, but are kept in a list because they move every
 * tick.
 */
export const BLOCKS_BOULDER_OR_ENEMY = WALL | CLOSED_DOOR | BOULDER | LIT_BOMB | UNLIT_BOMB;

export const KILLS_PER_SWORD = 5;
export const MAX_SIDE = 256;

/** The items on one square. A pile is never changed in place, so that states can share it. */
export interface Pile {
  treasure: number;
  bombs: number;
  potions: number;
  /** The keys' ids, starting with the one that is picked up next. */
  keys: readonly string[];
  /** The kills left in each sword. */
  swords: readonly number[];
}

export interface Size {
  width: number;
  height: number;
}

/** Squares are numbered row by row on a grid with a border of walls, so no step needs to test for the edge. */
export interface Dungeon extends Size {
  cells: Uint8Array;
  player: number;
  enemies: number[];
  piles: Map<number, Pile>;
  doorIds: Map<number, string>;
  portalIds: Map<number, string>;
  /** For each square with a paired portal, the partner's square. It is 0 for any other square. */
  partners: Int32Array;
  treasure: number;
  bareSwitches: number;
  goal: Goal;
}

export const strideOf = ({ width }: Size): number => width + 2;

export const squareAt = (size: Size, x: number, y: number): number => (y + 1) * strideOf(size) + x + 1;

/** The cells of an empty dungeon. */
export function floorOf(size: Size): Uint8Array {
  const cells = zeroed(Uint8Array, strideOf(size) * (size.height + 2)).fill(WALL);
  for (let y = 0; y < size.height; y++) cells.fill(0, squareAt(size, 0, y), squareAt(size, size.width, y));
  return cells;
}

export const tileOf = (size: Size, square: number): Tile => ({
  x: (square % strideOf(size)) - 1,
  y: Math.floor(square / strideOf(size)) - 1,
});

export const shown = (size: Size, square: number): string => tileText(tileOf(size, square));

/** What a step adds to a square: up, down, left and right, in the order of the move codes. */
export const stepsOn = (size: Size): number[] => [-strideOf(size), strideOf(size), -1, 1];
