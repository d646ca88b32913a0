import { type Controls, readWords } from "../../engine/controls.js";
import { MOVE_NAMES, VOCABULARY, type Walker } from "./rules.js";

export const CONTROLS: Partial<Controls<Walker, number>> = {
  commands: () =>
    MOVE_NAMES.map((name) => name.toLowerCase()).map((word) => ({
      usage: `${word}, ${word[0]}`,
      does: `Steps one tile ${word}.`,
    })),
  read: (line) => readWords(line, VOCABULARY),
};
