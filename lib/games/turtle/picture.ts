import { type Picture, type Sprite, tileText } from "../../engine/picture.js";
import { EXIT, MINE } from "../sprites.js";
import type { Board } from "./board.js";
import { headingOf, type Turtle } from "./rules.js";

const turtleFacing = (heading: number): Sprite => ({
  name: "turtle",
  symbol: "^>v<".charAt(heading),
  tone: "player",
  path: "M12 2l8.5 19-8.5-5-8.5 5z",
  quarterTurns: heading,
});

export function picture(board: Board, turtle: Turtle): Picture {
  const spritesAt = (x: number, y: number): Sprite[] => [
    ...(board.mines.has(x, y) ? [MINE] : []),
    ...(x === board.exit.x && y === board.exit.y ? [EXIT] : []),
    ...(x === turtle.x && y === turtle.y ? [turtleFacing(turtle.heading)] : []),
  ];
  return {
    facts: { Position: tileText(turtle), Facing: headingOf(turtle) },
    grid: { width: board.cols, height: board.rows, yUp: board.yUp, player: { x: turtle.x, y: turtle.y }, spritesAt },
  };
}
