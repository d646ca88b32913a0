// Builds what goes into an autograder's zip: its two scripts, and one program that needs no package.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";
import { inputsOf, writeNotices } from "./notices.js";

export async function buildGradescope(): Promise<void> {
  const result = await build({
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    entryPoints: ["cli/gradescope/main.ts"],
    outfile: "dist/gradescope/movejudge.cjs",
    format: "cjs",
    minify: true,
    metafile: true,
  });
  writeNotices("dist/gradescope/NOTICES.txt", inputsOf(result));
  for (const name of ["setup.sh", "run_autograder"]) copyFileSync(`cli/gradescope/${name}`, `dist/gradescope/${name}`);
}
