import { describe, expect, it } from "vitest";
import { wasiProblem } from "../../../lib/sandbox/wasi/check.js";
import { clang } from "../../support/wasm.js";
import { command, run, wasi } from "./support.js";

const HEADERS = ["assert", "math", "stdio", "stdlib", "string", "time", "unistd"].map(
  (name) => `#include <${name}.h>\n`,
);
const c = (body, flags = []) => clang(`${HEADERS.join("")} int main(int argc, char **argv) { ${body} }`, "c", flags);

describe("an ordinary program", () => {
  it("reads and writes in C, also with newer instructions", () => {
    const body = `static float v[9000]; int n = 0; while (scanf("%f", v + n) == 1) n++;
      for (int i = 0; i < n; i++) v[i] = sqrtf(v[i]) * 2;
      printf("%d %d\\n", n, (int)v[n - 1]); fputs("done", stderr);`;
    const newer = ["-msimd128", "-mbulk-memory", "-msign-ext", "-mnontrapping-fptoint", "-mtail-call"];

    for (const flags of [[], ["-O0", "-g"], newer])
      expect(run(c(body, flags), { input: "49 ".repeat(5000) })).toMatchObject({
        ending: "exited",
        output: "5000 14\n",
        errors: "done",
      });
  });

  it("uses the standard library of C++", () => {
    const includes = ["chrono", "fstream", "iostream", "map", "random", "regex"].map((name) => `#include <${name}>\n`);
    const bytes = clang(
      `${includes.join("")} int main() {
        std::ios::sync_with_stdio(false);
        auto start = std::chrono::steady_clock::now();
        std::map<std::string, int> counts;
        for (std::string word; std::cin >> word;) counts[std::regex_replace(word, std::regex("[0-9]"), "")]++;
        for (auto entry : counts) std::cout << entry.first << entry.second << ' ';
        std::cout << (std::chrono::steady_clock::now() > start) << std::ifstream("a.txt").good() << std::endl;
        std::cerr << std::random_device()();
      }`,
      "c++",
    );
    const first = run(bytes, { input: "b1 a b2" });

    expect(wasiProblem(bytes)).toBeUndefined();
    expect(first).toMatchObject({ ending: "exited", output: "a1 b2 10\n" });
    expect(run(bytes, { input: "b1 a b2" })).toEqual(first);
  });

  it("finds no file, variable, argument or terminal, and nothing of an earlier run", () => {
    const bytes = c(`static volatile int runs; extern char **environ;
      printf("%d %d %d %d %d %d", !!fopen("package.json", "r"), !!fopen("/out", "w"), !!*environ, argc, isatty(1), runs++);`);

    expect([run(bytes).output, run(bytes).output]).toEqual(["0 0 0 1 0 0", "0 0 0 1 0 0"]);
  });

  it("has a clock that moves with its work, and sleeps at once", () => {
    const bytes = c(`struct timespec now; do clock_gettime(CLOCK_MONOTONIC, &now); while (now.tv_nsec < 1000000);
      long long start = time(0); sleep(3600); printf("%lld %lld", start, time(0) - start);`);

    expect(run(bytes)).toMatchObject({ ending: "exited", output: "946684800 3600" });
  });
});

describe("a program that fails", () => {
  it.each([
    ["return 3;", "crashed", "exited with status 3"],
    ["assert(argc == 2);", "crashed", /Assertion failed: argc == 2.*\nThe program crashed: it aborted/],
    ["return 7 / (argc - 1);", "crashed", "divided by zero"],
    ["return *(volatile int *)-8;", "crashed", "outside its memory"],
    ["((void (*)(void))(long)(argc + 999))();", "crashed", "bad function pointer"],
    ["write(1, (void *)-8, 4);", "crashed", "outside its memory"],
    ["for (;;) { void *volatile block = malloc(1 << 20); if (!block) abort(); }", "out-of-memory", /^$/],
    ['for (;;) puts("a long line of the same moves, again and again");', "too-much-output", /^$/],
    ["for (;;) getchar();", "out-of-fuel", /^$/],
    ["for (;;) sleep(1);", "out-of-fuel", /^$/],
  ])("%s", (body, ending, errors) => {
    expect(run(c(body))).toMatchObject({ ending, errors: expect.stringMatching(errors) });
  });

  it("says that an exception was not caught, or that its data does not fit", () => {
    expect(run(command("(throw $e)", "(tag $e)")).errors).toContain("an exception that nothing caught");
    expect(run(command("", `(data (i32.const 65536) "x")`)).errors).toContain("does not fit");
  });

  it("is told why it crashed even if its own errors have reached their limit", () => {
    const write = "(drop (call $fd_write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 8)))";
    const oneBufferOf64KiB = '(data (i32.const 4) "\\00\\00\\01")';
    const fields = `${wasi("fd_write", "i32 i32 i32 i32")} ${oneBufferOf64KiB}`;
    const { ending, errors } = run(command(`${write.repeat(256)} (unreachable)`, fields), { fuel: 1e9 });

    expect(ending).toBe("crashed");
    expect(errors).toContain("it aborted");
  });

  it("cannot catch its own exit", () => {
    const body = "(try (do (call $proc_exit (i32.const 1))) (catch_all (call $proc_exit (i32.const 0))))";

    expect(run(command(body, wasi("proc_exit", "i32", ""))).ending).toBe("crashed");
  });

  it("pays for random bytes before it gets them", () => {
    const bytes = command("(drop (call $random_get (i32.const 0) (i32.const 65536)))", wasi("random_get", "i32 i32"));

    expect([run(bytes).ending, run(bytes, { fuel: 65_536 }).ending]).toEqual(["exited", "out-of-fuel"]);
  });
});
