import type { Task } from "../../engine/game.js";
import { boardLayout } from "../../engine/layout.js";
import { bullets, paragraphs } from "../../text/markdown.js";
import { counted } from "../../text/wording.js";
import { type Field, minesOf } from "./field.js";

const RULES = paragraphs(
  "You walk across a square board. A tile is (x, y): its column and then its row, counted from 0 at the bottom left.",
  bullets([
    "`Up` adds 1 to y, and `Down` takes 1 from it. `Right` adds 1 to x, and `Left` takes 1 from it.",
    "A move into the edge of the board counts as a step, and leaves you where you are.",
    "Stepping on a mine loses at once, and stepping on the end wins at once.",
  ]),
);

const layoutOf = (field: Field): string =>
  boardLayout({ width: field.size, height: field.size, yUp: true }, [
    { ...field.start, name: "start", symbol: "S" },
    { ...field.end, name: "end", symbol: "E" },
    ...minesOf(field).map((tile) => ({ ...tile, name: "mine", symbol: "*" })),
  ]);

export const task = (field: Field): Task => ({
  rules: RULES,
  layout: () => layoutOf(field),
  answer: paragraphs(
    "Write `Up`, `Down`, `Left` and `Right`, or their initials, with spaces or commas between them, as in `Up Up Right`.",
    field.minMoves > 1 &&
      `An answer needs at least ${counted(field.minMoves, "move")}. Moves after the end is reached are not played, ` +
        "so pad a shorter route with any.",
  ),
});
