import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { Halt, type Runtime } from "../runtime.js";
import { instantiate, STDLIB_PATH } from "./host.js";
import { restoreSnapshot } from "./snapshot.js";

/** What the build writes to the folder of the runtimes. */
export const PYTHON_FILES = { module: "python.wasm.gz", snapshot: "python.snapshot.gz", stdlib: "python-stdlib.zip" };

const PROGRAM_FOLDER = "/program";

/** By what the launcher returns. */
const ENDINGS = ["exited", "crashed", "out-of-memory"] as const;

/** Each run has a new instance and a new file system, so nothing has to be put back after one. */
export function loadPython(folder: string): Runtime {
  // V8 cannot optimize a function while it runs, and the interpreter's loop runs as long as the program. So under the
  // baseline compiler, a process's first program would be three times slower.
  setFlagsFromString("--no-liftoff");
  const read = (name: string) => readFileSync(join(folder, name));
  const module = new WebAssembly.Module(gunzipSync(read(PYTHON_FILES.module)));
  const snapshot = gunzipSync(read(PYTHON_FILES.snapshot));
  const stdlib = read(PYTHON_FILES.stdlib);

  return {
    run(program, limits, streams) {
      function flush(): void {
        // Python lets go of its lock while it reads.
        const state = c.PyGILState_Ensure();
        if (!c.PyObject_CallNoArgs(launcher.flush)) c.PyErr_Clear();
        c.PyGILState_Release(state);
      }

      const own = Object.entries(program.files).map(([path, bytes]) => [`${PROGRAM_FOLDER}/${path}`, bytes]);
      const files = { [STDLIB_PATH]: stdlib, ...Object.fromEntries(own) };
      const machine = instantiate(module, { files, limits, streams, beforeInput: flush });
      const { c, gauge } = machine;
      const launcher = restoreSnapshot(machine, snapshot);

      try {
        const main = c.PyUnicode_FromString(machine.newText(`${PROGRAM_FOLDER}/${program.main}`));
        const ending = ENDINGS[c.PyLong_AsLong(c.PyObject_CallOneArg(launcher.run, main))];
        // The last instructions of a call are paid for after its last check.
        gauge.charge(0);
        if (ending) return { ending, fuel: gauge.used };
        throw new Halt("crashed");
      } catch (error) {
        const { ending, message } = gauge.explain(error);
        // The launcher could not finish, which a lack of memory explains.
        const isOutOfMemory = ending === "crashed" && machine.wasRefusedMemory;
        return { ending: isOutOfMemory ? "out-of-memory" : ending, message, fuel: gauge.used };
      }
    },
  };
}
