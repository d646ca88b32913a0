// Writes dist/: the library with its type declarations, the command line, the construct and the front end.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { buildCdk } from "./build-cdk.js";
import { buildGradescope } from "./build-gradescope.js";
import { buildRuntimes } from "./build-runtimes.js";
import { inputsOf, writeNotices } from "./notices.js";

const node = (...args: string[]) => execFileSync(process.execPath, args, { stdio: "inherit" });

/** The compiler declares every module, but the package has types only for what it exports. */
function keepReachableTypes(): void {
  const reached = new Set([join("dist", "lib", "index.d.ts")]);
  for (const file of reached) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/"(\.[^"]+)\.js"/g))
      reached.add(join(dirname(file), `${path}.d.ts`));
  }
  for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" }).sort().reverse()) {
    const path = join("dist", name);
    if (name.endsWith(".d.ts") && !reached.has(path)) rmSync(path);
    else if (!name.includes(".") && readdirSync(path).length === 0) rmdirSync(path);
  }
}

rmSync("dist", { recursive: true, force: true });

const common = { bundle: true, platform: "node", target: "node20" } as const;

await build({
  ...common,
  entryPoints: ["lib/index.ts"],
  outfile: "dist/index.js",
  format: "esm",
  packages: "external",
});

// Bundled CommonJS starts in half the time of the same code as modules. Large libraries stay outside it, and a
// module behind `import()` is evaluated only when it is first needed.
const cli = await build({
  ...common,
  entryPoints: {
    cli: "cli/main.ts",
    commands: "cli/commands/index.ts",
    grade: "cli/commands/grade.ts",
    writer: "cli/grading/writer-thread.ts",
    scorer: "cli/bulk/thread.ts",
    service: "cli/store/service-thread.ts",
  },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  supported: { "dynamic-import": false },
  format: "cjs",
  minify: true,
  mainFields: ["module", "main"],
  external: ["@aws-sdk/*", "fs-native-extensions", "zod", "esbuild"],
  define: { "import.meta.url": "__filename" },
  metafile: true,
});
writeNotices("dist/NOTICES.txt", inputsOf(cli));

node("node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
renameSync("dist/infra/movejudge.d.ts", "dist/cdk.d.cts");
keepReachableTypes();
await buildRuntimes();
await buildCdk();
await buildGradescope();
node("--import", "tsx", "scripts/build-web.ts", "dist/web");
