// What `evaluate` costs when every answer comes with a level of its own.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { below, pick, randomFrom, shuffle } from "../lib/engine/random.js";
import { BARE_ENVIRONMENT } from "./support/processes.js";
import { median, type Row } from "./support/rows.js";

const PAIRS = 100_000;
const ROUNDS = 5;

const random = randomFrom(new TextEncoder().encode("the benchmark's seed"));
const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** A walled room of 6 to 10 squares each way, with a few inner walls and up to three boxes. */
function sokobanMap(): string {
  const [width, height] = times(2, () => 4 + below(random, 5)) as [number, number];
  const pieces = `@${"$.".repeat(1 + below(random, 3))}${"#".repeat((width * height) >> 3)}`;
  const floor = shuffle(random, [...pieces.padEnd(width * height)]).join("");
  const wall = "#".repeat(width + 2);
  return `${[wall, ...times(height, (y) => `#${floor.slice(y * width, (y + 1) * width)}#`), wall].join("\n")}\n`;
}

export function measureSmallPairs(scratch: string): Row[] {
  const maps = new Set<string>();
  while (maps.size < PAIRS) maps.add(sokobanMap());
  const answer = () => times(20 + below(random, 11), () => pick(random, [..."UDLR"])).join("");
  const path = join(scratch, "sokoban.json");
  writeFileSync(path, JSON.stringify(Array.from(maps, (settings) => ({ settings, moves: answer() }))));
  const timed = () =>
    execFileSync(process.execPath, ["bench/support/evaluate-each.mjs", path], { env: BARE_ENVIRONMENT });
  return [
    {
      name: "`evaluate` on 100,000 different Sokoban text maps",
      measured: "µs of CPU a pair",
      figure: median(times(ROUNDS, () => Number(timed()))),
      target: { atMost: 42 },
    },
  ];
}
