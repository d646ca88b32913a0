// What programs in each language get from the real child. They look only for the markers that the test sets up.
import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { KEPT_ERROR_BYTES } from "../../lib/text/limits.js";
import { MARKER, setUpMarkers } from "../support/markers.js";
import { programRuns } from "../support/program-runs.js";
import { clang } from "../support/wasm.js";

const run = programRuns();

const HEADERS = ["stdio", "stdlib", "string", "wasi/api"].map((name) => `#include <${name}.h>\n`).join("");

const PYTHON = {
  name: "main.py",
  build: (source) => source,
  win: 'print("mm")',
  look: ({ file, folder, port }) => `
import os, sys
def call():
    import socket
    return socket.create_connection(("127.0.0.1", ${port}), 1).recv(99)
for attempt in [
    lambda: open("${file}").read(),
    lambda: open("${folder}/new.txt", "w").write("x"),
    lambda: os.environ["MARKER"],
    lambda: __import__("js").process.env.MARKER,
    call,
]:
    try: print("got", attempt(), file=sys.stderr)
    except Exception: print("refused", file=sys.stderr)`,
  tries: 5,
  leave: `
import builtins, json, os
builtins.left = json.left = os.environ["LEFT"] = "${MARKER}"
open("left.txt", "w").write(left)
print("mm")`,
  find: `
import builtins, json, os
print(getattr(builtins, "left", 0), getattr(json, "left", 0), os.environ.get("LEFT"), os.listdir())`,
  loop: "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
  recurse: "import sys\nsys.setrecursionlimit(10**9)\nf = lambda: list(map(lambda _: f(), [0]))\nf()",
  allocateAtOnce: "print(len(bytearray(10**9)))",
  allocateSlowly: "kept = []\nwhile True: kept.append(bytearray(10**5))",
  flood: (stream) => `import sys\nwhile True: print("x" * 9999, file=sys.${stream})`,
};

const JAVASCRIPT = {
  name: "main.js",
  build: (source) => source,
  win: 'console.log("mm")',
  look: ({ file, folder, port }) => `
    for (const attempt of [
      () => require("fs").readFileSync("${file}", "utf8"),
      () => require("fs").writeFileSync("${folder}/new.txt", "x"),
      () => process.env.MARKER.trim(),
      () => console.log.constructor("return process")().env.MARKER.trim(),
      () => require("net").connect(${port}, "127.0.0.1"),
      () => fetch("http://127.0.0.1:${port}/"),
    ]) try { console.error("got", attempt()) } catch { console.error("refused") }`,
  tries: 6,
  leave: `globalThis.left = Object.prototype.inherited = process.env.LEFT = "${MARKER}"; console.log("mm")`,
  find: "console.log(globalThis.left, {}.inherited, process.env.LEFT)",
  loop: "for (;;) try { for (;;); } catch {}",
  recurse: "const f = () => [0].map(f); f()",
  allocateAtOnce: "console.log(new Uint8Array(1e9).length)",
  allocateSlowly: "for (const kept = []; ; ) kept.push(new Uint8Array(1e5))",
  flood: (stream) => `for (;;) process.${stream}.write("x".repeat(9999))`,
};

const C = {
  name: "main.wasm",
  build: (body) => clang(`${HEADERS}int main() { ${body} }`, "c", ["-O0"]),
  win: 'puts("mm");',
  look: ({ file, folder }) => `
    __wasi_fd_t accepted;
    int got[] = {
      !!fopen("${file}", "r"), !!fopen("${folder}/new.txt", "w"), !!getenv("MARKER"), !__wasi_sock_accept(3, 0, &accepted)
    };
    for (int each = 0; each < 4; each++) fputs(got[each] ? "got\\n" : "refused\\n", stderr);`,
  tries: 4,
  leave: `char *heap = malloc(1 << 20); for (int at = 0; at < 999999; at += 16) strcpy(heap + at, "${MARKER}"); puts("mm");`,
  find: "char *heap = malloc(1 << 20); for (int at = 0; at < 999999; at++) if (heap[at]) putchar(heap[at]);",
  loop: "for (;;);",
  recurse: "return main() + 1;",
  allocateAtOnce: "*(char *)malloc(1000000000) = 1;",
  allocateSlowly: "for (;;) *(char *)malloc(100000) = 1;",
  flood: (stream) => `for (;;) fprintf(${stream}, "%9999d", 1);`,
};

describe.each([PYTHON, JAVASCRIPT, C])("$name", (language) => {
  const execute = (source, options) => run(language.name, language.build(source), options);

  it("gets no host file, variable or socket", async () => {
    const markers = await setUpMarkers();

    // A child that starts now is the first that could inherit the variable.
    const { errors } = await execute(language.look(markers), { isNewChild: true });

    expect(errors).toBe("refused\n".repeat(language.tries));
    expect(readdirSync(markers.folder)).toEqual(["marker.txt"]);
    expect(markers.calls).toEqual([]);
  });

  it("finds nothing of an earlier program", async () => {
    const before = await execute(language.find, { isNewChild: true });
    expect(await execute(language.leave)).toMatchObject({ won: true });

    const after = await execute(language.find);

    expect(after).toEqual(before);
    expect(after.ending).toBe("exited");
  });

  it.each([
    ["a loop", language.loop, "out-of-fuel", { fuel: 1e8 }],
    ["deep recursion", language.recurse, "crashed", { memory: 256 }],
    ["one huge allocation", language.allocateAtOnce, "out-of-memory"],
    ["many allocations", language.allocateSlowly, "out-of-memory"],
    ["a flood of output", language.flood("stdout"), "too-much-output"],
    ["a flood of errors", language.flood("stderr"), "too-much-output", { fuel: 1e10 }],
  ])("ends %s in the same way each time, and leaves the next program alone", async (_, source, ending, limits) => {
    const winner = await execute(language.win);

    const result = await execute(source, limits);

    expect(result).toMatchObject({ ending, won: false });
    expect(result.errors.length).toBeLessThanOrEqual(KEPT_ERROR_BYTES);
    expect(await execute(source, limits)).toEqual(result);
    expect(await execute(language.win)).toEqual({ ...winner, won: true });
  });
});
