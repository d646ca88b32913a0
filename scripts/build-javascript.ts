// Writes the JavaScript runtime: QuickJS, metered, and its memory once Node's API has been set up inside it.

import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import { Engine, EVAL, GUEST, THROWN } from "../lib/sandbox/javascript/engine.js";
import type { Host } from "../lib/sandbox/javascript/host.js";
import { FILES } from "../lib/sandbox/javascript/runtime.js";
import { CLOCK } from "../lib/sandbox/wasi/host.js";
import { cached, meteredFile } from "./cached.js";
import { inputsOf, writeNotices } from "./notices.js";

const QUICKJS = "node_modules/quickjs-wasi/quickjs.wasm";

/** The stack for the program's calls. A function with a few variables can call itself over 10,000 deep, as in Node. */
const STACK_BYTES = 4 * 2 ** 20;

/** Room for the C functions that run between two of QuickJS's checks of its stack. */
const STACK_MARGIN = 128 * 2 ** 10;

const HOST_FUNCTIONS: (keyof Host)[] = [
  "read",
  "ready",
  "inputSize",
  "write",
  "exit",
  "outOfMemory",
  "file",
  "sleep",
  "decode",
  "encode",
  "evaluateScript",
  "evaluateModule",
  "runMicrotasks",
];

/** The packages that stand in for Node's modules under another name. */
const PACKAGES: Record<string, string> = { path: "path-browserify", stream: "readable-stream/lib/ours/browser.js" };

const standIns: Plugin = {
  name: "stand-ins",
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /^node:/ }, ({ path, kind, resolveDir }) => {
      const name = path.slice("node:".length);
      return resolve(PACKAGES[name] ?? name, { kind, resolveDir });
    });
    // The lexer that `import` would give is in WebAssembly.
    onResolve({ filter: /^cjs-module-lexer$/ }, ({ path }) => ({ path: createRequire(import.meta.url).resolve(path) }));
    onResolve({ filter: /^process\/?$/ }, () => ({ path: "process", namespace: "global" }));
    onLoad({ filter: /^/, namespace: "global" }, ({ path }) => ({ contents: `module.exports = globalThis.${path};` }));
  },
};

function takeSnapshot(metered: Uint8Array, api: string): Buffer {
  const engine = new Engine(new WebAssembly.Module(metered.slice()), (name) => {
    throw new Error(`Node's API called ${name} while it was being set up.`);
  });
  // The clock follows the fuel. Stopping it keeps the origin of `performance` and the seed of `Math.random` fixed.
  const { clock, c } = engine;
  const start = clock.now(CLOCK.realtime);
  clock.now = (id) => (id === CLOCK.realtime ? start : 0n);
  c._initialize();
  // The module's own stack is too small, and QuickJS measures from wherever the stack is when it starts.
  const size = STACK_BYTES + STACK_MARGIN;
  c.__stack_pointer.value = (c.wasm_malloc(size) + size) & ~15;
  c.qjs_init();
  c.qjs_set_max_stack_size(STACK_BYTES);

  const host = c.qjs_new_object();
  for (const name of HOST_FUNCTIONS) engine.setProperty(host, name, engine.newFunction(name));
  engine.setProperty(c.qjs_get_global(), "host", host);
  const setUp = `${api}; Object.defineProperty(globalThis, "${GUEST}", { value: api.guest });`;
  const script = `(() => { try { ${setUp} } catch (error) { return error + "\\n" + error.stack; } })()`;
  const result = engine.evaluate(script, "node:internal", EVAL.script);
  if (result === THROWN || c.qjs_is_string(result))
    throw new Error(`Node's API failed inside QuickJS: ${engine.bytesOf(result)}`);
  c.qjs_set_module_loader(1);
  c.qjs_set_promise_rejection_handler(1);
  return engine.save();
}

export async function buildJavaScript(folder: string): Promise<void> {
  const result = await build({
    entryPoints: ["lib/sandbox/javascript/node/main.ts"],
    bundle: true,
    format: "iife",
    globalName: "api",
    platform: "neutral",
    mainFields: ["main"],
    target: "es2023",
    // Names stay, since programs print them. Whitespace holds the paths of the sources, which must not move the fuel.
    minifyWhitespace: true,
    legalComments: "none",
    plugins: [standIns],
    metafile: true,
    write: false,
  });
  const api = result.outputFiles[0]?.text ?? "";
  const metered = await meteredFile(QUICKJS);
  const inputs = [
    metered,
    Buffer.from(api),
    "scripts/build-javascript.ts",
    "lib/sandbox/javascript",
    "lib/sandbox/wasi/host.ts",
  ];
  writeFileSync(join(folder, FILES.module), metered);
  writeFileSync(join(folder, FILES.snapshot), await cached(inputs, () => gzipSync(takeSnapshot(metered, api))));
  writeNotices(join(folder, "quickjs-NOTICES.txt"), [QUICKJS, ...inputsOf(result)]);
}
