import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { folderOf } from "../support/cli.js";

/** A simulation's exports, over a copy of the service in which one piece of code is replaced. */
export async function mutantOf(simulation, file, from, to) {
  const source = readFileSync(file, "utf8");
  expect(source).toContain(from);
  const outfile = join(folderOf(), "mutant.cjs");
  const mutate = (plugin) =>
    plugin.onLoad({ filter: new RegExp(`${file}$`) }, () => ({ contents: source.replace(from, to), loader: "ts" }));
  const options = {
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    plugins: [{ name: "mutate", setup: mutate }],
  };
  await build({ ...options, entryPoints: [simulation], outfile });
  return import(outfile);
}

export async function firstFailure(simulateSeed, seeds) {
  for (let seed = 0; seed < seeds; seed++) {
    const { failure } = await simulateSeed(seed);
    if (failure) return `Seed ${seed}: ${failure.stack}`;
  }
}
