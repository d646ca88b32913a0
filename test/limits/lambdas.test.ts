import { expect } from "vitest";
import { at, dungeon, turtle } from "../support/games/levels.js";
import { classZip, filled, MIB, times } from "../support/large-files.js";
import { lambda, post } from "./lambda.js";
import { measured } from "./measure.js";

measured("the largest settings with the largest moves", async (bench) => {
  bench.write({
    "inbox/c/settings.json": turtle(2e9, { mines: times(1_480_000, (index) => [index, 1]) }),
    "inbox/c/moves.json": filled('[["m","m",', '"t",', '"t"]] // Ā').bytes,
  });

  expect(await lambda(bench, "plan")).toEqual({ paths: 1 });
  expect(await lambda(bench, "score")).toEqual({ written: 1 });
  expect(await lambda(bench, "standings")).toEqual({ pending: 0, winners: 1 });
});

measured("a class of 10,000 files with 512 MB", async (bench) => {
  bench.maxMemory = 512;
  bench.write({ "inbox/c/settings.json": turtle(), "inbox/c/class.zip": classZip(10_000, "mm") });

  expect(await lambda(bench, "plan")).toEqual({ paths: 10_000 });
  expect(await lambda(bench, "dead-letter")).toEqual({ notes: 50 });
  expect(await lambda(bench, "score")).toEqual({ written: 10_000 });
  expect(await lambda(bench, "standings")).toEqual({ pending: 0, winners: 10_000 });
});

const batchOf = (settings, entry) =>
  filled(`{"settings":${settings},"entries":[`, `${entry},`, `${entry}]}`, 4 * MIB).bytes;

measured("a batch of 4 MiB", async (bench) => {
  const body = batchOf(dungeon([at("exit", 1, 0)]), '{"name":"","moves":"1r"}');

  expect(await post(bench, "/v1/evaluate/batch", body)).toMatchObject({ statusCode: 413, body: { code: "too-large" } });
});

measured("a batch of 4 MiB of malformed entries", async (bench) => {
  expect(await post(bench, "/v1/evaluate/batch", batchOf(turtle(), "{}"))).toMatchObject({
    statusCode: 400,
    body: { detail: expect.stringContaining("entries.0.name") },
  });
});

measured("a form of 4 MiB of tiny files", async (bench) => {
  const part = (name, text) => `--edge\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${text}\r\n`;
  const body = `${part("settings", turtle())}${part("moves", "mm").repeat(68_000)}--edge--\r\n`;

  expect(await post(bench, "/v1/evaluate/batch", body, "multipart/form-data; boundary=edge")).toMatchObject({
    statusCode: 413,
    body: { detail: expect.stringContaining("The answer") },
  });
});

measured("a request nested 100,000 deep", async (bench) => {
  const body = `{"settings":${turtle()},"moves":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;

  expect(await post(bench, "/v1/evaluate", body)).toMatchObject({ statusCode: 400, body: { code: "malformed" } });
});
