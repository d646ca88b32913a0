// How a game describes a moment of play. The terminal and the browser draw it without knowing the game.

export interface Tile {
  x: number;
  y: number;
}

export const tileText = ({ x, y }: Tile): string => `(${x}, ${y})`;

/** What a colour stands for; each front end has its own palette. */
export type Tone = "player" | "danger" | "goal" | "item" | "solid" | "magic";

/** Colours with no meaning of their own, which show that pieces belong together. */
export const HUES = ["orange", "blue", "pink", "green", "purple", "brown", "red", "yellow"] as const;

export interface Sprite {
  name: string;
  /** The single character that a terminal draws. */
  symbol: string;
  /** An SVG path in a 24 by 24 box, filled by the even-odd rule. */
  path: string;
  tone: Tone;
  /** A colour that replaces the tone's in front ends that have it. */
  hue?: (typeof HUES)[number];
  /** The clockwise rotation of a sprite that faces a direction. */
  quarterTurns?: number;
  /** A few characters drawn over it, such as the id that pairs a key with its door. */
  badge?: string;
}

export interface Grid {
  width: number;
  height: number;
  /** Whether row 0 is at the bottom. */
  yUp: boolean;
  /** The player's tile, which may lie just off the grid after a fall. */
  player: Tile;
  /** A tile's sprites, the bottom one first. This is a function because a board may be too large to list. */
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

/** A lock, a key or an exit on one side of a room. */
export interface MapMark {
  kind: "lock" | "key" | "exit";
  /** From north clockwise. */
  side: number;
  /** What it is and where, as in "the red key, behind the east painting". */
  text: string;
  hue?: (typeof HUES)[number];
}

export interface RoomMap {
  rooms: readonly MapRoom[];
  current: number | undefined;
  /** A room's marks at this moment. This is a function because a map may be too large to list. */
  marksIn(room: number): MapMark[];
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
