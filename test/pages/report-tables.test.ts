import { expect, it } from "vitest";
import { GAMES } from "../../lib/games/index.js";
import { reportTables } from "../../lib/pages/report-tables.js";
import { gradeFiles, ONE_LEVEL } from "../support/grading.js";
import { LOSS, WIN } from "../support/turtle.js";

const runner = { run: async () => ({ ending: "exited", output: Buffer.from(WIN), errors: "", fuel: 1 }) };

/** What the class report says of each file, by path. */
async function listed(config, entries) {
  const files = { ...ONE_LEVEL, "challenge.json": JSON.stringify(config), ...entries };
  const graded = await gradeFiles(files, "c", GAMES, runner);
  const tables = reportTables(graded.tally, graded);
  return Object.fromEntries(tables.files.map(([path, , result]) => [path, tables.fileResults[result]]));
}

it("does not list a file with too many runs as a win", async () => {
  const files = await listed({ maxRuns: 1 }, { "entries/ada/a": `${LOSS}\n${WIN}`, "entries/bo/a": WIN });

  expect(files).toMatchObject({
    "entries/ada/a": { kind: "lost", outcome: "too-many-runs", message: "The file holds too many runs.", earned: 0 },
    "entries/bo/a": { kind: "won", outcome: "success" },
  });
});

it("does not list a program's modules and caches as unmatched", async () => {
  const names = ["main.py", "helper.py", "__pycache__/helper.pyc"];
  const entries = Object.fromEntries(names.map((name) => [`entries/ada/${name}`, "pass"]));

  const files = await listed({ levels: { main: { program: true } } }, entries);

  expect(names.map((name) => files[`entries/ada/${name}`].kind)).toEqual(["won", "clutter", "clutter"]);
});
