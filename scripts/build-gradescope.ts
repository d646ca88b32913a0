// Builds what goes into an autograder's zip: its two scripts, and one program that needs no package.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";
import { writeNotices } from "./notices.js";

export async function buildGradescope(): Promise<void> {
  const { metafile } = await build({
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
  writeNotices(metafile, "dist/gradescope/NOTICES.txt");
  for (const name of ["setup.sh", "run_autograder"]) copyFileSync(`cli/gradescope/${name}`, `dist/gradescope/${name}`);
}
