// How a game describes a moment of play. The terminal and the browser draw it without knowing the game.

export interface Tile {
  x: number;
  y: number;
}

/** What a colour stands for; each front end has its own palette. */
export type Tone = "player" | "danger" | "goal" | "item" | "solid" | "magic";

/** Colours that stand for nothing, and only show which pieces belong together. */
export const HUES = ["orange", "blue", "pink", "green", "purple", "brown", "red", "yellow"] as const;

export interface Sprite {
  name: string;
  /** One character, for terminals. */
  symbol: string;
  /** An SVG path in a 24 by 24 box, filled by the even-odd rule. */
  path: string;
  tone: Tone;
  /** Shown in place of the tone, where a front end has the colours. */
  hue?: (typeof HUES)[number];
  /** Clockwise, for sprites that face somewhere. */
  quarterTurns?: number;
  /** A few characters drawn over it, such as the id that pairs a key with its door. */
  badge?: string;
}

export interface Grid {
  width: number;
  height: number;
  /** Whether row 0 is at the bottom. */
  yUp: boolean;
  /** May lie just off the grid, after a fall. */
  player: Tile;
  /** Bottom first. Asked for tile by tile, since a board may be too large to list. */
  spritesAt(x: number, y: number): Sprite[];
}

export interface RoomView {
  name: string;
  dark: boolean;
  /** What stands on the north, east, south and west side. */
  sides: string[];
  /** An index into `sides`. */
  facing: number;
}

export interface MapRoom {
  name: string;
  /** The index of the room that each side leads to, from north clockwise. */
  exits: (number | "outside" | undefined)[];
}

export interface RoomMap {
  rooms: readonly MapRoom[];
  current: number | undefined;
}

export interface GoalView {
  label: string;
  met: boolean;
  parts: GoalView[];
}

export interface Picture {
  facts: Record<string, string>;
  /** Rows of characters, all of one width. */
  rows?: string[];
  grid?: Grid;
  room?: RoomView;
  map?: RoomMap;
  goal?: GoalView;
}
