// Builds the construct, and a bundle for each Lambda, so that a user's stack needs no sources and no Docker.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { writeNotices } from "./notices.js";

/** Lambda hands a function its role's keys in the environment. The SDK's other ways to sign in are a seventh of a bundle. */
const keysFromEnvironment: Plugin = {
  name: "keys-from-environment",
  setup(plugin) {
    plugin.onLoad({ filter: /credential-provider-node[\\/]dist-es[\\/]index\.js$/ }, () => ({
      contents: 'export { fromEnv as defaultProvider } from "@aws-sdk/credential-provider-env";',
    }));
  },
};

/** OpenAPI quotes these three. With the whole manifest, a new development tool would change the API's bundle. */
const shortManifest: Plugin = {
  name: "short-manifest",
  setup(plugin) {
    const contents = JSON.stringify(manifest, ["name", "version", "description"]);
    plugin.onLoad({ filter: /package\.json$/ }, ({ path }) =>
      path === resolve("package.json") ? { contents, loader: "json" } : null,
    );
  },
};

export async function buildCdk(): Promise<void> {
  const common = {
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"] as string[],
    metafile: true,
  } as const;
  const handlers = readdirSync("functions").filter((name) => name.endsWith(".ts"));
  const results = await Promise.all([
    // The SDK is bundled too: the runtime's own changes without notice, and this one is the one that was tested.
    build({
      ...common,
      entryPoints: handlers.map((name) => ({ in: `functions/${name}`, out: name.replace(/\.ts$/, "/index") })),
      outdir: "dist/lambda",
      outExtension: { ".js": ".mjs" },
      format: "esm",
      minify: true,
      plugins: [keysFromEnvironment, shortManifest],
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
  const inputs = Object.assign({}, ...results.map(({ metafile }) => metafile.inputs));
  writeNotices({ inputs, outputs: {} }, "dist/lambda/NOTICES.txt");
}
