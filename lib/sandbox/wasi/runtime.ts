import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { MIB } from "../../text/limits.js";
import { Gauge } from "../meter/gauge.js";
import { meter } from "../meter/meter.js";
import { PAGE_BYTES, readModule } from "../meter/module.js";
import type { Runtime, Streams } from "../runtime.js";
import { type Argument, asUnsigned, ERRNO, HOST_PRICES, hostFunctions } from "./host.js";
import { WASI_MODULE, WASI_PARAMS } from "./imports.js";

type HostFunctions = Record<string, (...args: never[]) => number>;

const compiled = new LRUCache<string, { module: WebAssembly.Module; initialBytes: number }>({ max: 4 });

/** A program meets many draws, so its module is metered and compiled once. */
function compile(bytes: Uint8Array) {
  const key = hash("sha256", bytes);
  const result = compiled.get(key) ?? {
    module: new WebAssembly.Module(meter(bytes)),
    initialBytes: (readModule(bytes).memory?.initial ?? 0) * PAGE_BYTES,
  };
  compiled.set(key, result);
  return result;
}

function instantiate(module: WebAssembly.Module, streams: Streams): Gauge {
  function call(name: string, args: Argument[]): number {
    gauge.charge(HOST_PRICES.call);
    // Every other function needs a file, a folder or a socket, and the program has none.
    return host[name]?.(...asUnsigned(args)) ?? ERRNO.badFile;
  }
  const imports = [...WASI_PARAMS.keys()].map((name) => [
    name,
    (...args: Argument[]) => gauge.guard(() => call(name, args)),
  ]);
  const gauge: Gauge = new Gauge(new WebAssembly.Instance(module, { [WASI_MODULE]: Object.fromEntries(imports) }));
  const host: HostFunctions = hostFunctions({ gauge, memory: gauge.exports.memory as WebAssembly.Memory }, streams);
  return gauge;
}

/** Runs WASI preview 1 modules that `wasiProblem` accepts. Each run has a new instance. */
export const wasiRuntime: Runtime = {
  run({ files, main }, limits, streams) {
    const { module, initialBytes } = compile(files[main] ?? new Uint8Array());
    if (initialBytes > limits.memory * MIB) return { ending: "out-of-memory", fuel: 0 };
    let gauge: Gauge;
    try {
      gauge = instantiate(module, streams);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      return { ending: "crashed", fuel: 0, message: "The program's data does not fit in its memory or table.\n" };
    }
    gauge.limit(limits);
    let thrown: unknown;
    try {
      gauge.start();
      (gauge.exports._start as () => void)();
    } catch (error) {
      thrown = error;
    }
    return { ...gauge.explain(thrown), fuel: gauge.used };
  },
};
