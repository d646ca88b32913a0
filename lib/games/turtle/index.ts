import { completeLevel } from "../../engine/defaults.js";
import type { Game, Level } from "../../engine/game.js";
import { mapResult, resultOf } from "../../engine/result.js";
import { type Board, HEADINGS } from "./board.js";
import { CONTROLS } from "./controls.js";
import { picture } from "./picture.js";
import { readBoard } from "./read/board.js";
import { readMoves } from "./read/moves.js";
import { scanMoves } from "./read/scan-moves.js";
import { resemblesBoard } from "./read/survey.js";
import { MOVE_NAMES, start, step, type Turtle, verdict, writeMoves } from "./rules.js";
import { search } from "./search.js";

const levelOf = (board: Board): Level<Turtle, number> =>
  completeLevel({
    readMoves: (file) => resultOf(file, readMoves(file)),
    scanMoves,
    moveNames: MOVE_NAMES,
    writeMoves,
    controls: CONTROLS,
    start: () => start(board),
    step: (state, move, tell) => step(board, state, move, tell),
    verdict,
    picture: (state) => picture(board, state),
    search: () => search(board),
    brief: {
      Size: `${board.cols} columns by ${board.rows} rows, with (0, 0) at the top left`,
      Start: `(${board.start.x}, ${board.start.y}), facing ${HEADINGS[board.heading]}`,
      Goal: `Reach the exit at (${board.exit.x}, ${board.exit.y}) without hitting a mine or falling off the edge`,
    },
  });

export const turtle: Game<Turtle, number> = {
  id: "turtle",
  rules: 2,
  tellTaleFields: ["startingPosition", "board"],
  resembles: resemblesBoard,
  layout:
    '{"board": {"rows": 4, "cols": 5}, "startingPosition": {"tile": "0,1", "dir": "North"}, "exitPosition": {"tile": "4,2"}, "mines": ["1,1"]}',
  moveSyntax:
    'Move (or m) advances one tile and Turn (or t) turns clockwise. Write one sequence a line, or JSON such as [["Move", "Turn"]].',
  numbersSingleRun: true,
  readLevel: (settings) => mapResult(resultOf(settings.file, readBoard(settings)), levelOf),
};
