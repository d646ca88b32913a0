import { type Controls, readWords } from "../../engine/controls.js";
import { completeLevel } from "../../engine/defaults.js";
import type { Game, Level } from "../../engine/game.js";
import { quickMoves } from "../../engine/moves/quick.js";
import { tileText } from "../../engine/picture.js";
import { mapResult, resultOf } from "../../engine/result.js";
import { type Board, HEADINGS } from "./board.js";
import { picture } from "./picture.js";
import { isNumberLines, readBoard } from "./read/board.js";
import { resemblesBoard } from "./read/field-index.js";
import { ADVERBS, readMoves } from "./read/moves.js";
import { quickBoard } from "./read/quick-board.js";
import { scanMoves } from "./read/scan-moves.js";
import { MOVE, MOVE_NAMES, start, step, TURN, type Turtle, VOCABULARY, verdict, writeMoves } from "./rules.js";
import { search } from "./search.js";
import { task } from "./task.js";

const CONTROLS: Controls<Turtle, number> = {
  commands: () => [
    { usage: "move, m", does: "Advances one tile." },
    { usage: "turn, t", does: "Turns clockwise on the spot. Three turns make a left turn." },
  ],
  read: (line) => readWords(line, VOCABULARY),
  arrow: ({ heading }, direction) => [...Array<number>((direction - heading) & 3).fill(TURN), MOVE],
};

const LAYOUT =
  '{"board": {"rows": 4, "cols": 5}, "startingPosition": {"tile": "0,1", "dir": "North"}, "exitPosition": {"tile": "4,2"}, "mines": ["1,1"]}';
const NUMBER_LINES =
  "This looks like a turtle board written as lines of numbers, which do not say which number is which, or which way " +
  `y grows. Write it as JSON, with 0,0 at the top left: ${LAYOUT}`;

const levelOf = (board: Board): Level<Turtle, number> =>
  completeLevel({
    readMoves: (file) => resultOf(file, readMoves(file)),
    quickMoves: (value) => quickMoves(value, VOCABULARY, MOVE_NAMES),
    scanMoves,
    adverbs: ADVERBS,
    moveNames: MOVE_NAMES,
    vocabulary: VOCABULARY,
    writeMoves,
    controls: CONTROLS,
    start: () => start(board),
    step: (state, move, emit) => step(board, state, move, emit),
    verdict,
    picture: (state) => picture(board, state),
    search: () => search(board),
    task: (isHidden) => task(board, isHidden),
    brief: {
      Size: `${board.cols} columns by ${board.rows} rows, with (0, 0) at the ${board.yUp ? "bottom" : "top"} left`,
      Start: `${tileText(board.start)}, facing ${HEADINGS[board.heading]}`,
      Goal: `Reach the exit at ${tileText(board.exit)} without hitting a mine or falling off the edge`,
    },
  });

export const turtle: Game<Turtle, number> = {
  id: "turtle",
  rules: 3,
  identifyingFields: ["startingPosition", "board"],
  resembles: resemblesBoard,
  layout: LAYOUT,
  textForm: {
    fits: isNumberLines,
    read: (file) => resultOf<Level<Turtle, number>>(file, file.problems.error("unknown-layout", NUMBER_LINES)),
  },
  numbersSingleRun: true,
  readLevel: (settings) => mapResult(resultOf(settings.file, readBoard(settings)), levelOf),
  quickLevel(settings) {
    const board = quickBoard(settings);
    return board && levelOf(board);
  },
};
