// Writes dist/: the library with its type declarations, the command line, the construct and the front end.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { build, type Plugin } from "esbuild";
import { buildCdk } from "./build-cdk.js";
import { buildGradescope } from "./build-gradescope.js";
import { writeNotices } from "./notices.js";

const node = (...args: string[]) => execFileSync(process.execPath, args, { stdio: "inherit" });

/** Commander loads it for sub-commands that are programs, which we have none of, and that is a tenth of a short run. */
const withoutChildProcess: Plugin = {
  name: "without-child-process",
  setup(plugin) {
    plugin.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "empty" } : null,
    );
    plugin.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

/** `grade` has a bundle of its own, as reading the other commands would take a fortieth of grading a class. */
const COMMANDS_BY_BUNDLE = `export const COMMANDS = new Proxy({}, {
  get: (_, name) => name === "grade" ? async () => require("./grade.cjs").grade : require("./commands.cjs").COMMANDS[name],
});`;

const commandsApart: Plugin = {
  name: "commands-apart",
  setup(plugin) {
    plugin.onResolve({ filter: /^\.\/commands\/index\.js$/ }, ({ path }) => ({ path, namespace: "apart" }));
    plugin.onResolve({ filter: /./, namespace: "apart" }, ({ path }) => ({ path, external: true }));
    plugin.onLoad({ filter: /./, namespace: "apart" }, () => ({ contents: COMMANDS_BY_BUNDLE }));
  },
};

/** It is a module, which not every Node can `require`, so it gets a bundle of its own. */
const ENCODINGS = "@exodus/bytes/encoding-lite.js";
const SELDOM_USED = ["yauzl", "node:zlib", "@noble/hashes/sha2", "lru-cache", ENCODINGS];

/** For a library that takes time to load, and that most runs never call. */
async function loadedOnUse(library: string): Promise<Plugin> {
  const names = Object.keys(await import(library)).filter((name) => /^(?!default$)\w+$/.test(name));
  const getters = names.map((name) => `get ${name}() { return require("${library}").${name}; }`);
  const contents = `module.exports = { ${getters.join(", ")} };`;
  const name = `on-use-${library}`;
  return {
    name,
    setup(plugin) {
      plugin.onResolve({ filter: new RegExp(`^${library}$`) }, ({ path, namespace, kind }) => {
        if (namespace === name) return { path: path === ENCODINGS ? "./encodings.cjs" : path, external: true };
        return kind === "entry-point" ? null : { path, namespace: name };
      });
      plugin.onLoad({ filter: /./, namespace: name }, () => ({ contents }));
    },
  };
}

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

// Bundled CommonJS starts in half the time of the same code as modules. Large libraries stay outside it.
const { metafile } = await build({
  ...common,
  entryPoints: {
    cli: "cli/main.ts",
    commands: "cli/commands/index.ts",
    grade: "cli/commands/grade.ts",
    writer: "cli/grading/writer-thread.ts",
    scorer: "cli/bulk/thread.ts",
    service: "cli/store/service-thread.ts",
    encodings: ENCODINGS,
  },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  supported: { "dynamic-import": false },
  format: "cjs",
  minify: true,
  mainFields: ["module", "main"],
  external: ["@aws-sdk/*", "fs-native-extensions", "zod", "esbuild"],
  define: { "import.meta.url": "__filename" },
  plugins: [withoutChildProcess, commandsApart, ...(await Promise.all(SELDOM_USED.map(loadedOnUse)))],
  metafile: true,
});
writeNotices(metafile, "dist/NOTICES.txt");

node("node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
renameSync("dist/infra/movejudge.d.ts", "dist/cdk.d.cts");
keepReachableTypes();
await buildCdk();
await buildGradescope();
node("--import", "tsx", "scripts/build-web.ts", "dist/web");
