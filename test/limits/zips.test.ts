import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { maze, turtle } from "../support/games/levels.js";
import { classZip, deflated, filled, MIB, rawZip, stored, times } from "../support/large-files.js";
import { lambda } from "./lambda.js";
import { measured } from "./measure.js";

/** Grades a batch beside one good entry. */
async function grade(bench, zip, settings = turtle(), good = "mm") {
  bench.write({ "c/settings.json": settings, "c/batch.zip": zip, "c/good.txt": good });

  expect(await bench.movejudge("grade", "c", "--out", "out")).toMatchObject({ status: 0 });
  const read = (name) => JSON.parse(readFileSync(join(bench.folder, "out", name), "utf8"));
  const winners = read("standings.json").rows.filter(({ points }) => points === 100).length;
  return { winners, skipped: read("status.json").skipped, read };
}

function refused(name, zip, limit) {
  measured(name, async (bench) => {
    expect(await grade(bench, zip())).toMatchObject({
      winners: 1,
      skipped: [
        { path: "batch.zip", reason: expect.stringContaining(`too-large: this zip is over the limit of ${limit}`) },
      ],
    });
  });
}

const copies = (count, file, more = () => ({})) =>
  rawZip(times(count, (index) => ({ ...file, name: `${index}.txt`, ...more(index) })));
const spaces = (size) => deflated(filled("", " ", "mm", size).bytes);

measured("a zip of 200,000 files", async (bench) => {
  expect(await grade(bench, classZip(200_000, "mm"))).toMatchObject({ winners: 200_001, skipped: [] });
});

measured("a zip of 200,000 files in the service", async (bench) => {
  bench.write({ "inbox/c/settings.json": turtle(), "inbox/c/batch.zip": classZip(200_000, "mm") });

  expect(await lambda(bench, "plan")).toEqual({ paths: 200_000 });
  expect(await lambda(bench, "dead-letter")).toEqual({ notes: 50 });
  expect(await lambda(bench, "score")).toEqual({ written: 200_000 });
  expect(await lambda(bench, "standings")).toEqual({ pending: 0, winners: 200_000 });
});

refused("a zip of 200,001 files", () => classZip(200_001, "mm"), "200,000 files");
refused("a zip that unpacks to 10 GB", () => copies(100, spaces(1e8)), "2,048 MiB unpacked");

measured("a zip that unpacks to 10 GB and says 200 bytes", async (bench) => {
  const { winners, read } = await grade(bench, copies(100, { ...spaces(1e8), size: 2 }));

  expect(winners).toBe(1);
  expect(read("batch.zip/99.txt.report.json").problems).toMatchObject([{ code: "unreadable" }]);
});

measured("a zip that unpacks to 2 GiB", async (bench) => {
  expect(await grade(bench, copies(16, spaces(128 * MIB)))).toMatchObject({ winners: 17, skipped: [] });
});

measured("a zip whose directory holds 32 million extra fields", async (bench) => {
  const zip = copies(2000, { ...stored("mm"), extra: Buffer.alloc(64_000) });

  expect(await grade(bench, zip)).toMatchObject({ winners: 2001, skipped: [] });
});

measured("a zip with 128 MiB of control characters as a script", async (bench) => {
  const zip = copies(1, deflated(filled("", "\x01", "\nbackward").bytes));

  expect(await grade(bench, zip, maze(), "backward")).toMatchObject({ winners: 2, skipped: [] });
});
