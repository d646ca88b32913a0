import { posix, win32 } from "node:path";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { standingsSchema } from "../../lib/challenge/exports/schema.js";
import { gradeFiles } from "../support/grading.js";
import { expectExplained, expectReadable } from "./fuzz.js";

const ROOTS = [
  [posix, "/out/"],
  [win32, "C:\\out\\"],
];

function expectInsideOutput(paths) {
  for (const path of paths) {
    for (const [system, root] of ROOTS) expect(system.join(root, path)).toBe(root + path.replaceAll("/", system.sep));
    expect(paths.filter((other) => other.startsWith(`${path}/`))).toEqual([]);
  }
}

/** Grades files and checks what must hold of any results. `accounted` has each path with a report or a reason. */
export async function soundGrading(files) {
  const graded = await gradeFiles(files);
  const { config, problems, written, tally, status } = graded;
  expectExplained(config !== undefined, problems);
  if (!config) return graded;
  expect(standingsSchema.parse(JSON.parse(written["standings.json"]))).toEqual(graded.standings);
  expect(parse(written["results.csv"], { bom: true })).toHaveLength(tally.entries.length + 1);
  expect(parse(written["standings.csv"], { bom: true })).toHaveLength(graded.rows.length + 1);
  expectInsideOutput(Object.keys(written));
  for (const { reason } of status.skipped) expectReadable(reason);
  for (const { message } of status.problems) expectReadable(message);
  const reported = Object.keys(written).flatMap((path) => /^(.*)\.report\.json$/s.exec(path)?.[1] ?? []);
  return { ...graded, accounted: [...reported, ...status.skipped.map(({ path }) => path)] };
}
