import type { Task } from "../../engine/game.js";
import { boardLayout } from "../../engine/layout.js";
import { tileText } from "../../engine/picture.js";
import { bullets, paragraphs } from "../../text/markdown.js";
import type { Board } from "./board.js";

function rulesOf({ yUp }: Board, hasMines: boolean): string {
  const [north, south] = yUp ? ["adds 1 to y", "takes 1 from it"] : ["takes 1 from y", "adds 1 to it"];
  return paragraphs(
    "You steer a turtle across a board. A tile is (x, y): its column and then its row, counted from 0 at the " +
      `${yUp ? "bottom" : "top"} left. North is up, so going North ${north}, and South ${south}. ` +
      "East adds 1 to x, and West takes 1 from it.",
    bullets([
      "`Move` goes one tile in the direction that the turtle faces.",
      "`Turn` turns it a quarter clockwise on the spot: North, East, South, West, North. To turn left, turn three times.",
      "Each `Move` and each `Turn` is one step.",
      `Stepping ${hasMines ? "on a mine or " : ""}off the board loses at once. Stepping on the exit wins at once.`,
    ]),
  );
}

const layoutOf = ({ cols, rows, yUp, start, exit, mines }: Board): string =>
  boardLayout({ width: cols, height: rows, yUp }, [
    { ...start, name: "start", symbol: "S" },
    { ...exit, name: "exit", symbol: "E" },
    ...mines.list().map(({ x, y }) => ({ x, y, name: "mine", symbol: "*" })),
  ]);

export const task = (board: Board, isHidden: boolean): Task => ({
  rules: rulesOf(board, isHidden || board.mines.size > 0),
  goal: isHidden ? undefined : `Reach the exit at ${tileText(board.exit)}.`,
  layout: () => layoutOf(board),
  answer:
    "Write `Move` and `Turn`, or `m` and `t`, all on one line with spaces or commas between them, as in `Move Turn Move`.",
});
