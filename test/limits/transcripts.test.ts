import { expect } from "vitest";
import { maze, turtle, world } from "../support/games/levels.js";
import { filled, MIB } from "../support/large-files.js";
import { post } from "./lambda.js";
import { measured } from "./measure.js";

/** Both forms are written whole, and the cut changes no result. */
function cut(name, files, message) {
  measured(`a transcript of ${name}`, async (bench) => {
    const { runs, problems } = await bench.report(...files(), "--transcript");
    const { status, stdout } = await bench.movejudge("run", "settings", "moves", "--transcript");

    expect(runs[0].message).toBe(message);
    expect(problems.map(({ code }) => code)).toContain("transcript-cut");
    expect([status, stdout.slice(-message.length - 1)]).toEqual([0, `${message}\n`]);
  });
}

const told = (entry) => [world({ entry }), `${"use a\n".repeat(200)}north`];

cut("4 million moves", () => [turtle(), `${"t".repeat(4_000_000)}mm`], "Success");
cut("128 MiB of control characters", () => [maze(), filled("", "\x01", "\nbackward").bytes], "Escaped with 0 gold");
cut("a sound with a long name", () => told(`play_music:${"a".repeat(15 * MIB)}`), "Completed");
cut("a story of control characters", () => told(`Ā${"\x01".repeat(2 * MIB)}`), "Completed");
cut("a story of quotation marks", () => told(`Ā${'"'.repeat(7 * MIB)}`), "Completed");

measured("a transcript too long for an answer", async (bench) => {
  const [settings, moves] = told(`Ā${"a".repeat(3 * MIB)}`);

  expect(await post(bench, "/v1/evaluate", JSON.stringify({ settings, moves, transcript: true }))).toMatchObject({
    statusCode: 413,
    body: { code: "too-large" },
  });
});
