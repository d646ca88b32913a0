// All that Python can reach. None of Pyodide's JavaScript is loaded, so its bridge to JavaScript leads nowhere.

import type { Limits } from "../../programs/program.js";
import { MIB } from "../../text/limits.js";
import { STACK_SLOTS } from "../meter/prices.js";
import { Halt, type Streams } from "../runtime.js";
import { type Argument, asUnsigned, Clock, HOST_PRICES, hostFunctions } from "../wasi/host.js";
import { WASI_MODULE } from "../wasi/imports.js";
import { alarmCalls } from "./alarm.js";
import { fileCalls, STREAM_PATHS } from "./file-calls.js";
import { ERRNO, Failure, FileSystem, newFile, newFolder } from "./files.js";
import { Machine } from "./machine.js";
import { timeCalls } from "./time-calls.js";

export const STDLIB_PATH = "/lib/python314.zip";

/** The meter allows for the largest frames that any module could have. CPython's are far smaller. */
const PYTHON_STACK_SLOTS = 4 * STACK_SLOTS;

type HostFunctions = Record<string, (...args: never[]) => unknown>;

/** Pyodide tries some calls in these ways first, and makes the plain call if it is given null. */
const HOOK = /^_maybe_\w+_async$|^_try_/;
/** The calls that fail as not implemented, so that Python raises an `OSError`. Any other that we lack ends the run. */
const SYSTEM_CALL = /^__syscall_|^fd_|^_emscripten_system$|^_m(?:map|unmap|sync)_js$|^get(?:addr|name)info$/;

export interface Host {
  /** By absolute path. */
  files: Record<string, Uint8Array>;
  limits: Limits;
  streams: Streams;
  /** It may call the module. */
  beforeInput?(): void;
  /** Further functions, by the names of their imports. */
  functions?: HostFunctions;
}

function fileSystemOf(contents: Host["files"]): FileSystem {
  const files = new FileSystem();
  for (const [stream, path] of STREAM_PATHS.entries()) files.mount(path, { kind: "device", stream });
  files.mount("/dev/null", { kind: "device" });
  files.mount("/tmp", newFolder());
  for (const path of Object.keys(contents).sort()) files.mount(path, newFile(contents[path]));
  return files;
}

/** Makes a new instance of the interpreter's metered module. */
export function instantiate(module: WebAssembly.Module, host: Host): Machine {
  const { limits, streams } = host;

  function callMissing(name: string): null {
    if (HOOK.test(name)) return null;
    if (SYSTEM_CALL.test(name)) throw new Failure("ENOSYS");
    streams.write("errors", new TextEncoder().encode(`The program called ${name}, which the sandbox does not have.\n`));
    throw new Halt("crashed");
  }

  function call(from: string, name: string, args: Argument[]): unknown {
    machine.gauge.charge(HOST_PRICES.call);
    try {
      return functions[name] ? (functions[name](...asUnsigned(args)) ?? 0) : callMissing(name);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return from === WASI_MODULE ? ERRNO[error.code] : -ERRNO[error.code];
    }
  }

  // The imported globals are pointers to JavaScript functions. A null pointer traps when it is called.
  const nullPointer = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    const guarded = (...args: Argument[]) => {
      if (name === "fd_read" && isInput(Number(args[0]))) host.beforeInput?.();
      return machine.gauge.guard(() => call(from, name, args));
    };
    imports[from] ??= {};
    imports[from][name] = kind === "global" ? nullPointer : guarded;
  }

  const machine: Machine = new Machine(new WebAssembly.Instance(module, imports));
  const clock = new Clock(machine.gauge);
  const wasi = hostFunctions(machine, streams, clock);
  const { calls, isInput } = fileCalls(machine, fileSystemOf(host.files), wasi, streams.inputSize);
  const functions: HostFunctions = {
    ...wasi,
    ...calls,
    ...timeCalls(machine, clock),
    ...alarmCalls(machine, clock),
    exit: wasi.proc_exit,
    _abort_js() {
      throw new WebAssembly.RuntimeError("unreachable");
    },
    emscripten_resize_heap: (bytes: number) => machine.grow(bytes, limits.memory * MIB),
    emscripten_get_heap_max: () => limits.memory * MIB,
    __syscall_getuid32_js: () => 0,
    __syscall_umask_js: () => 0,
    ...host.functions,
  };
  machine.gauge.limit(limits, PYTHON_STACK_SLOTS);
  return machine;
}
