import { type Controls, readWords } from "../../engine/controls.js";
import { completeLevel } from "../../engine/defaults.js";
import type { Game, Level } from "../../engine/game.js";
import { tileText } from "../../engine/picture.js";
import { mapResult, resultOf } from "../../engine/result.js";
import { hasField } from "../../formats/json/fields.js";
import { counted } from "../../text/wording.js";
import { type Field, minesOf } from "./field.js";
import { picture } from "./picture.js";
import { quickField } from "./quick-field.js";
import { readField, UNSEEDED } from "./read-field.js";
import { readMoves, readMovesQuickly, writeMoves } from "./read-moves.js";
import { MOVE_NAMES, start, step, VOCABULARY, verdict, type Walker } from "./rules.js";
import { search } from "./search.js";
import { task } from "./task.js";
import { writeField } from "./write-field.js";

const CONTROLS: Partial<Controls<Walker, number>> = {
  commands: () =>
    MOVE_NAMES.map((name) => name.toLowerCase()).map((word) => ({
      usage: `${word}, ${word[0]}`,
      does: `Steps one tile ${word}.`,
    })),
  read: (line) => readWords(line, VOCABULARY),
};

const levelOf = (field: Field): Level<Walker, number> =>
  completeLevel({
    readMoves: (file, isExcerpt) => resultOf(file, readMoves(file, isExcerpt ? 0 : field.minMoves)),
    quickMoves: (value) => readMovesQuickly(value, field.minMoves),
    moveNames: MOVE_NAMES,
    vocabulary: VOCABULARY,
    writeMoves: (moves, over) => writeMoves(moves, over ? field.minMoves : 0),
    controls: CONTROLS,
    gridBytes: field.mined.length,
    start: () => start(field),
    step: (state, move, emit) => step(field, state, move, emit),
    verdict,
    picture: (state) => picture(field, state),
    search: () => search(field),
    task: () => task(field),
    brief: {
      Size: `${field.size} by ${field.size}, with (0, 0) at the bottom left`,
      Start: tileText(field.start),
      Goal: `Reach the end at ${tileText(field.end)} without hitting a mine`,
      Length: `At least ${counted(field.minMoves, "move")}`,
    },
    publicSettings: () => (field.hasSeed ? writeField(field, minesOf(field)) : undefined),
    guessable: field.unseeded ? UNSEEDED : undefined,
    hasWeakSeed: field.hasWeakSeed,
  });

export const minefield: Game<Walker, number> = {
  id: "minefield",
  rules: 3,
  identifyingFields: ["MineCount"],
  resembles: (settings) => hasField(settings, ["Size"]),
  layout: '{"Size": 5, "MineCount": 4, "Seed": "any secret text"}',
  seedField: "Seed",
  readLevel: (settings) => mapResult(resultOf(settings.file, readField(settings)), levelOf),
  quickLevel(settings) {
    const field = quickField(settings);
    return field && levelOf(field);
  },
};
