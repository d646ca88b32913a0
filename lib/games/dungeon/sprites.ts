import type { Sprite } from "../../engine/picture.js";

const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

const sprite = (name: string, symbol: string, tone: Sprite["tone"], path: string): Sprite => ({
  name,
  symbol,
  tone,
  path,
});

const BOMB_PATH = `${circle(11, 14.5, 7)}M14.5 7l3.5-4.5 1.6 1.2L16.2 8.2z`;

export const SPRITES = {
  wall: sprite("wall", "#", "solid", "M0 0h24v24H0z"),
  switch: sprite("switch", "_", "goal", "M2 2h20v20H2zM4.5 4.5v15h15v-15z"),
  boulder: sprite("boulder", "O", "solid", `M9 4h6l5 5v6l-5 5H9l-5-5V9z${circle(9.5, 9.5, 1.5)}`),
  boulderOnSwitch: sprite("boulder on a switch", "0", "goal", `M9 4h6l5 5v6l-5 5H9l-5-5V9z${circle(9.5, 9.5, 1.5)}`),
  door: sprite("door", "D", "item", `M4 23V9a8 8 0 0 1 16 0v14z${circle(16, 14, 1.5)}`),
  openDoor: sprite("open door", "'", "item", "M4 23V9a8 8 0 0 1 16 0v14h-2V9A6 6 0 0 0 6 9v14z"),
  key: sprite(
    "key",
    "k",
    "item",
    `${circle(6.5, 12, 4.5)}${circle(6.5, 12, 2)}M11 10.8h11V17h-2.4v-3.8H18V16h-2.4v-2.8H11z`,
  ),
  treasure: sprite("treasure", "$", "item", "M7 4h10l5 6H2zM2 11.2h20L12 21.5z"),
  sword: sprite("sword", "/", "item", "M21 3v4l-8.5 8.5 2 2L13 19l-3-3-5 5-2-2 5-5-3-3 1.5-1.5 2 2L17 3z"),
  potion: sprite("invincibility potion", "!", "magic", "M9 2h6v2h-1v5l6 10a2 2 0 0 1-2 3H6a2 2 0 0 1-2-3l6-10V4H9z"),
  portal: sprite(
    "portal",
    "%",
    "magic",
    circle(12, 12, 10.5) + circle(12, 12, 8) + circle(12, 12, 5.5) + circle(12, 12, 3),
  ),
  bomb: sprite("bomb", "b", "item", BOMB_PATH),
  litBomb: sprite("lit bomb", "*", "danger", BOMB_PATH + circle(21, 2.5, 2)),
  blast: sprite(
    "blast",
    "+",
    "danger",
    "M1 1l8 4 3-5 3 5 8-4-4 8 5 3-5 3 4 8-8-4-3 5-3-5-8 4 4-8-5-3 5-3zM12 6l-6 6 6 6 6-6z",
  ),
  enemy: sprite(
    "enemy",
    "X",
    "danger",
    `M4 22V11a8 8 0 0 1 16 0v11l-4-3-4 3-4-3z${circle(9, 11, 2)}${circle(15, 11, 2)}`,
  ),
};
