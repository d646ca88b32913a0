import { expect } from "vitest";
import { dungeon, maze, minefield, turtle, world } from "../support/games/levels.js";
import { filled, MIB, times } from "../support/large-files.js";
import { OVER_BUDGET, scored, tooLarge } from "../support/verdicts.js";
import { measured } from "./measure.js";

/** `expected` is given how many times the unit fits in 128 MiB. */
function largest(name, settings, [head, unit, tail, encoding], expected) {
  measured(`128 MiB of ${name}`, async (bench) => {
    const { bytes, count } = filled(head, unit, tail, 128 * MIB, encoding);

    expect(await bench.report(settings, bytes)).toMatchObject(expected(count));
  });
}

// Four turns change nothing, so only a turtle that has played them all can win.
const spun = (count) => scored("success", 4 * count + 2);
largest("turtle moves as published", turtle(), ["[[", '"Turn",'.repeat(4), '"Move","Move"]]'], spun);
largest("turtle letters in JSON", turtle(), ["[[", '"t",'.repeat(4), '"m","m"]]'], spun);
largest("turtle letters run together", turtle(), ["", "tttt", "mm"], spun);
largest("turtle letters, one a line", turtle(), ["", "t\n".repeat(4), "m\nm"], spun);
largest("turtle letters in UTF-16", turtle(), ["\ufeff", "tttt", "mm", "utf16le"], spun);
largest("turtle letters in Windows-1252", turtle(), ["", "tttt", "\xa0mm", "latin1"], spun);
largest("spaces", turtle(), ["", " ", '[["m","m"]]'], () => scored("success", 2));
largest("escapes in one string", turtle(), ['[{"moves":"', "\\t", 'mm"}]'], () => scored("success", 2));
largest("empty lists", turtle(), ["[", "[],", "[]]"], () => tooLarge("moves", "33,554,432"));

const walked = (count) => scored("reached-end", count + 6);
largest("minefield letters", minefield(), ["", "l", "rrruuu"], walked);
largest("minefield words in JSON", minefield(), ['{"Moves":[', '"Left",', '"R","R","R","U","U","U"]}'], walked);

largest("dungeon letters", dungeon(), ["", "w", "r"], () => tooLarge("moves", "1,000,000 moves"));

largest("navigator commands", maze(), ["", "left\n", ""], () => OVER_BUDGET);
largest("navigator commands in JSON", maze(), ['["backward"', ',"rotate left"', "]"], () => scored("escaped", 1));
largest("words in one navigator line", maze(), ["use ", "Ā\t", "key\nbackward"], () => scored("escaped", 2));

largest("blank adventure lines", world(), ["", `${" ".repeat(15)}\n`, "north"], () => scored("completed", 1));
largest("adventure commands", world(), ["", "use a\n", ""], () => tooLarge("moves", "10,000 commands"));

measured("128 MiB in 200,000 turtle runs", async (bench) => {
  const run = `[${'"Turn",'.repeat(92)}"Move","Move"]`;
  const { runs } = await bench.report(turtle(), `[${times(200_000, () => run)}]`.padEnd(128 * MIB));

  expect(runs.filter(({ won, steps }) => won && steps === 94).length).toBe(200_000);
});

measured("128 MiB of long navigator lines that differ at the end", async (bench) => {
  const lines = times(8000, (index) => `${"a".repeat(16_700)}${10_000 + index}\n`);

  expect(await bench.report(maze(), `${lines.join("")}backward`)).toMatchObject(scored("escaped", 8001));
});
