// Writes dist/runtimes/: the files that the interpreters of entrants' programs load.

import { mkdirSync } from "node:fs";
import { build } from "esbuild";
import { buildJavaScript } from "./build-javascript.js";
import { inputsOf, writeNotices } from "./notices.js";
import { buildPython } from "./python/build.js";

const FOLDER = "dist/runtimes";

export async function buildRuntimes(): Promise<void> {
  mkdirSync(FOLDER, { recursive: true });
  await buildPython(FOLDER);
  await buildJavaScript(FOLDER);
  const result = await build({
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    entryPoints: ["lib/sandbox/child.ts", "lib/sandbox/child-thread.ts"],
    outdir: FOLDER,
    outExtension: { ".js": ".mjs" },
    banner: { js: "import{createRequire as _require}from'node:module';const require=_require(import.meta.url);" },
    metafile: true,
  });
  writeNotices(`${FOLDER}/NOTICES.txt`, inputsOf(result));
}
