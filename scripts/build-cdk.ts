// Builds the construct, and a bundle for each Lambda, so that a user's stack needs no sources and no Docker.
import { readdirSync } from "node:fs";
import { build } from "esbuild";
import { inputsOf, writeNotices } from "./notices.js";

function entryPointsOf(name: string) {
  // This function needs no supervisor, since its programs already run in a child process.
  if (name === "runner") return [{ in: "functions/runner.ts", out: "runner/index" }];
  return [
    { in: "functions/shared/supervisor.ts", out: `${name}/index` },
    { in: "functions/shared/child.ts", out: `${name}/child` },
    { in: `functions/${name}.ts`, out: `${name}/handler` },
  ];
}

export async function buildCdk(): Promise<void> {
  const common = {
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"] as string[],
    metafile: true,
  } as const;
  const handlers = readdirSync("functions").flatMap((name) => /^(.+)\.ts$/.exec(name)?.[1] ?? []);
  const results = await Promise.all([
    // The SDK is bundled too, because the copy in Lambda's runtime changes without notice and was not tested.
    build({
      ...common,
      entryPoints: handlers.flatMap(entryPointsOf),
      outdir: "dist/lambda",
      outExtension: { ".js": ".mjs" },
      format: "esm",
      minify: true,
      // CommonJS dependencies call `require` for Node's own modules.
      banner: { js: "import{createRequire}from'node:module';const require=createRequire(import.meta.url);" },
    }),
    // CommonJS, which both kinds of CDK app can load.
    build({
      ...common,
      entryPoints: ["infra/movejudge.ts"],
      outfile: "dist/cdk.cjs",
      format: "cjs",
      external: ["aws-cdk-lib", "constructs", "esbuild", "zod"],
      define: { "import.meta.url": "__filename" },
    }),
  ]);
  writeNotices("dist/lambda/NOTICES.txt", inputsOf(...results));
}
