import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { program } from "../cli/program.js";
import manifest from "../package.json" with { type: "json" };
import { freePort } from "../scripts/stand-ins.js";
import { CLI, folderOf } from "./support/cli.js";

const PAGES = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => join("docs", name))].filter(
  (path) => path.endsWith(".md"),
);
const BLOCKS = /(?:as `([^`]+)`:\n\n)?^(`{3,})(\w*)\n(.*?)^\2$/gms;
const NEXT = "\n-- next --\n";

/** A walkthrough's files and commands, in order. In what a command prints, "…" stands for anything. */
function stepsOf(page) {
  return [...page.matchAll(BLOCKS)].flatMap(([, file, , language, text]) => {
    if (file) return { command: `mkdir -p ${dirname(file)} && cat > ${file} <<'END'\n${text}END`, prints: "" };
    if (language !== "console") return [];
    return Array.from(text.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm), ([, command, prints]) => ({
      command,
      prints,
    }));
  });
}

const patternOf = (prints) =>
  new RegExp(
    `^${prints
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/\n?…\n?/g, "[^]*")}$`,
  );

describe("a walkthrough's commands print what it says", () => {
  it.each(readdirSync("docs/walkthroughs"))("%s", async (name) => {
    const port = await freePort();
    const steps = stepsOf(readFileSync(join("docs/walkthroughs", name), "utf8").replaceAll("8080", port));
    const cwd = folderOf();
    const bin = folderOf();
    symlinkSync(resolve("samples"), join(cwd, "samples"));
    symlinkSync(CLI, join(bin, "movejudge"));
    const untilServing = `until curl -so /dev/null 127.0.0.1:${port}; do kill -0 $!; sleep 0.1; done`;
    const lines = steps.map(({ command }) => command.replace(/ &$/, () => ` >/dev/null & ${untilServing}`));
    const start = "set -e; exec 2>&1; trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT";

    const { status, stdout } = spawnSync("bash", ["-c", `${start}\n${lines.join(`\nprintf '${NEXT}'\n`)}`], {
      cwd,
      encoding: "utf8",
      timeout: 170_000,
      env: { ...process.env, PATH: `${bin}:${process.env.PATH}` },
    });

    expect(status, stdout).toBe(0);
    expect(stdout.split(NEXT).map((text) => text.replaceAll("\r", "").trim())).toEqual(
      steps.map(({ prints }) => expect.stringMatching(patternOf(prints))),
    );
    expect(steps.length).toBeGreaterThan(4);
  });
});

it("has no link that is dead, in the repository or in the package", () => {
  const proseOf = (path) => readFileSync(path, "utf8").replace(BLOCKS, "");
  const anchorsOf = (path) =>
    Array.from(proseOf(path).matchAll(/^#+ (.*)/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const isPacked = (path) => ["README.md", "LICENSE", ...manifest.files].includes(path.split("/")[0]);

  const dead = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isLive = isPacked(target) && existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
      return isLive ? [] : `${page}: ${link}`;
    }),
  );

  expect(dead).toEqual([]);
});

const textOf = (path) => readFileSync(path, "utf8");
const spansOf = (text) => Array.from(text.replace(BLOCKS, "").matchAll(/`([^`]+)`/g), ([, code]) => code);
const linesOfCode = (text) =>
  [...text.matchAll(BLOCKS)].flatMap((block) => block[4].replaceAll("\\\n", " ").split("\n"));

it("names no path that the repository lacks", () => {
  const inRepository =
    /^(?:\.ci|bench|cli|docs|functions|infra|lib|python|samples|schemas|scripts|test|web)\/[\w./-]*$/;
  const named = [...PAGES, "CONTRIBUTING.md"].flatMap((page) =>
    [...spansOf(textOf(page)), ...linesOfCode(textOf(page))]
      .flatMap((code) => code.split(/[\s"'=@]/))
      .filter((word) => inRepository.test(word))
      .map((path) => ({ page, path })),
  );

  expect(named.filter(({ path }) => !existsSync(path))).toEqual([]);
  expect(named.length).toBeGreaterThan(50);
});

describe("the flags", () => {
  const flagsIn = (code) => code.replace(/"[^"]*"|'[^']*'/g, "").match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
  const flagsOf = (command) => [...command.options.map(({ long }) => long), ...command.commands.flatMap(flagsOf)];
  const childOf = (command, word) => command?.commands.find((each) => each.name() === word);

  it("that are shown after a command are ones that it takes", () => {
    const shown = PAGES.flatMap((page) =>
      [...spansOf(textOf(page)), ...linesOfCode(textOf(page))]
        .flatMap((code) => code.split(/ [|#] | && /))
        .flatMap((code) => {
          const [first, second] = code.replace(/^.*?\bmovejudge\s+/, "").split(/\s+/);
          const command = childOf(childOf(program, first), second) ?? childOf(program, first);
          return command ? flagsIn(code).map((flag) => ({ page, code, flag, command })) : [];
        }),
    );
    const wrong = shown.filter(({ flag, command }) => flag !== "--help" && !flagsOf(command).includes(flag));

    expect(wrong.map(({ page, code }) => `${page}: ${code}`)).toEqual([]);
    expect(shown.length).toBeGreaterThan(50);
  });

  it.each(program.commands.map((command) => [command.name(), command]))(
    "of %s are in the reference",
    (name, command) => {
      const sections = textOf("docs/reference/command-line.md").split(/^## /m);
      const section = sections.find((text) => text.startsWith(`${name}\n`)) ?? "";
      const usages = spansOf(section).filter((code) => code.startsWith(`${name} `));
      const firstColumns = section.match(/^\|[^|]*/gm) ?? [];

      // The page's opening describes --plugin, which every command takes.
      expect(new Set(["--plugin", ...[...usages, ...firstColumns].flatMap(flagsIn)])).toEqual(
        new Set(flagsOf(command)),
      );
    },
  );
});
