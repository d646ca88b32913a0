// The same moves, written in each way that people and programs write them.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BASELINE, CLI, compare, type Usage } from "./support/processes.js";
import { type Row, ratioRow } from "./support/rows.js";
import { dungeonFiles, minefieldFiles, workloadsAt } from "./support/workloads.js";

interface Form {
  name: string;
  files: string[];
  /** What `run` has to print. */
  output: string;
  /** As a share of the baseline's time on `bulk`. */
  atMost: number;
}

const outputOf = (program: string, files: string[]): string =>
  String(execFileSync(process.execPath, [program, "run", ...files]));

function written(scratch: string, name: string, text: string): string {
  const path = join(scratch, name.replace(/\W+/g, "-"));
  writeFileSync(path, text);
  return path;
}

function turtleForms(scratch: string, [settings, json]: [string, string]): Form[] {
  const runs: string[][] = JSON.parse(readFileSync(json, "utf8"));
  const output = outputOf(BASELINE, [settings, json]);
  const form = (name: string, atMost: number, moves: string, lines = output) => ({
    name: `turtle, ${name}`,
    files: [settings, moves],
    output: lines,
    atMost,
  });
  const letters = runs.map((moves) => moves.map((move) => move.charAt(0)).join("")).join("\n");
  // Nothing repeats where each move has a number. A quarter of the runs make a file as large as the first.
  const numbered = runs
    .slice(0, runs.length / 4)
    .map((moves, run) => moves.map((action, index) => ({ id: run * moves.length + index, action })));
  return [
    form("text lines", 0.7, json.replace(/\.json$/, ".txt")),
    form('JSON with one move spelt "m"', 0.9, json.replace(/\.json$/, "-mixed.json")),
    form("letters run together", 0.7, written(scratch, "letters", letters)),
    form(
      "1,000,000 numbered objects",
      4,
      written(scratch, "numbered", JSON.stringify(numbered)),
      `${output.split("\n", numbered.length).join("\n")}\n`,
    ),
  ];
}

/** For a game with one run, given as a move on each line. */
function formsOfRun(scratch: string, game: string, files: string[], atMost: number): Form[] {
  const [settings = "", lines = ""] = files;
  const output = outputOf(CLI, files);
  const moves = readFileSync(lines, "utf8").split("\n");
  const texts = {
    JSON: JSON.stringify(moves),
    "text lines": moves.join("\n"),
    "JSON with one move as a letter": JSON.stringify(moves.with(-1, moves.at(-1)?.charAt(0) ?? "")),
  };
  return Object.entries(texts).map(([form, text]) => {
    const name = `${game}, ${form}`;
    return { name, files: [settings, written(scratch, name, text)], output, atMost };
  });
}

export function measureForms(scratch: string): Row[] {
  const folder = join(workloadsAt(scratch, 1), "bulk");
  const bulk: [string, string] = [join(folder, "settings.json"), join(folder, "moves.json")];
  const forms = [
    ...turtleForms(scratch, bulk),
    ...formsOfRun(scratch, "minefield, 4,000,000 moves", minefieldFiles(scratch), 0.7),
    ...formsOfRun(scratch, "dungeon, 1,000,000 moves", dungeonFiles(scratch), 1),
  ];
  for (const { name, files, output } of forms)
    if (outputOf(CLI, files) !== output) throw new Error(`The result differs for ${name}.`);
  const commands = forms.map(({ name, files }) => [name, [CLI, "run", ...files]]);
  const usages = compare({ baseline: [BASELINE, "run", ...bulk], ...Object.fromEntries(commands) }, { rounds: 9 });
  const msOf = (name: string) => (usages[name] as Usage).ms;
  return forms.map(({ name, atMost }) =>
    ratioRow(`${name}, time to the baseline's on \`bulk\``, msOf(name), msOf("baseline"), "ms", { atMost }),
  );
}
