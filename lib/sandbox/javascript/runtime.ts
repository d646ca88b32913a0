// JavaScript programs. Each run gets a new instance of QuickJS, whose memory starts as the build saved it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Limits, Program } from "../../programs/program.js";
import { Halt, type Runtime, type Streams } from "../runtime.js";
import { Engine, EVAL, type Handle, THROWN } from "./engine.js";
import type { Host } from "./host.js";

export const FILES = { module: "quickjs.wasm", snapshot: "quickjs-memory.gz" };

/** QuickJS writes half of a surrogate pair as it is, where Node writes one replacement character. */
const wellFormed = (bytes: Buffer): Buffer =>
  bytes.includes(0xed)
    ? Buffer.from(bytes.toString("latin1").replace(/\xed[\xa0-\xbf]./gs, "\xef\xbf\xbd"), "latin1")
    : bytes;

function run(module: WebAssembly.Module, snapshot: Buffer, program: Program, limits: Limits, streams: Streams) {
  const engine = new Engine(
    module,
    (name, args): Handle => functions[name as keyof Host](...args) ?? c.qjs_get_undefined(),
  );
  const { gauge, c } = engine;
  const utf8Of = (text: Handle) => wellFormed(engine.bytesOf(text));

  const functions: Record<keyof Host, (...args: Handle[]) => Handle | undefined> = {
    read: () => engine.newBytes(streams.read()),
    ready: () => c.qjs_new_number(Number(streams.isReady?.() ?? true)),
    inputSize: () => c.qjs_new_number(streams.inputSize ?? 0),
    write(descriptor, data) {
      const bytes = c.qjs_is_string(data) ? utf8Of(data) : engine.bytesOf(data);
      const stream = c.qjs_get_float64(descriptor) === 1 ? "output" : "errors";
      // A write can end an episode, so the calls above must have been within the limit.
      gauge.charge(0);
      streams.write(stream, bytes);
    },
    exit(status) {
      throw new Halt(c.qjs_get_float64(status) === 0 ? "exited" : "crashed");
    },
    outOfMemory() {
      throw new Halt("out-of-memory");
    },
    file(handle) {
      const name = engine.bytesOf(handle).toString();
      return engine.newBytes((Object.hasOwn(program.files, name) && program.files[name]) || new Uint8Array());
    },
    sleep(milliseconds) {
      const delay = c.qjs_get_float64(milliseconds);
      if (delay > 0 && delay < 2 ** 31) engine.clock.sleep(BigInt(Math.ceil(delay * 1e6)));
    },
    decode: (bytes) => engine.newString(engine.bytesOf(bytes).toString()),
    encode: (text) => engine.newBytes(utf8Of(text)),
    evaluateScript: (source, path) => engine.evaluate(engine.bytesOf(source), engine.bytesOf(path), EVAL.script),
    evaluateModule: (source, path) => engine.evaluate(engine.bytesOf(source), engine.bytesOf(path), EVAL.module),
    runMicrotasks() {
      while (c.qjs_is_job_pending()) if (c.qjs_execute_pending_job() < 0) return THROWN;
      return undefined;
    },
  };

  engine.restore(snapshot);
  gauge.limit(limits);
  try {
    const names = JSON.stringify(Object.keys(program.files).sort());
    engine.callGuest("start", [engine.newString(program.main), engine.newString(names)]);
    // `start` ends in `exit`, unless an allocation failed, which no code can catch, or the program broke the event loop.
    if (c.qjs_is_uncatchable_error(c.qjs_get_exception())) throw new Halt("out-of-memory");
    streams.write("errors", Buffer.from("The program crashed: an error could not be handled or printed.\n"));
    throw new Halt("crashed");
  } catch (error) {
    return { ...gauge.explain(error), fuel: gauge.used };
  }
}

export async function loadJavaScript(folder: string): Promise<Runtime> {
  const module = await WebAssembly.compile(readFileSync(join(folder, FILES.module)));
  const snapshot = gunzipSync(readFileSync(join(folder, FILES.snapshot)));
  return { run: (program, limits, streams) => run(module, snapshot, program, limits, streams) };
}
